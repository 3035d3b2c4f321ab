:- module(test_soundness, []).
:- use_module(library(plunit)).
:- use_module(random_programs).
:- use_module('../../prolog/pylearn/ebl/criterion').
:- use_module('../../prolog/pylearn/ebl/learn').
:- use_module('../../prolog/pylearn/ebl/speedup/copies').
:- use_module('../../prolog/pylearn/ebl/speedup/export').
:- use_module('../../prolog/pylearn/ebl/speedup/macros').
:- use_module('../../prolog/pylearn/ebl/traits').
:- use_module('../../prolog/pylearn/proofs/explain').
:- use_module('../../prolog/pylearn/proofs/record').

% Everything is compared with plain Prolog, on random programs.

:- begin_tests(differential).

test(proofs_keep_answers_and_order) :-
    forall(between(1, 300, Seed),
           with_random_program(Seed, Module, forall(between(1, 8, _), same_answers(Module)))).

test(rules_give_no_wrong_answer, true((Rules > 2000, Conditions > 2000))) :-
    flag(proved, _, 0),
    flag(failed, _, 0),
    forall(between(1, 2000, Seed), with_random_program(Seed, Module, sound_lessons(Module))),
    flag(proved, Rules, Rules),
    flag(failed, Conditions, Conditions).

test(learned_once_agrees_with_the_theory) :-
    forall(between(1, 300, Seed), with_random_program(Seed, Module, sound_speedup(Module))).

:- end_tests(differential).

same_answers(Module) :-
    random_query(Goal),
    (   answers(Module:Goal, Expected)
    ->  findall(Module:Goal, prove(Module:Goal, _), Found),
        expect(Found =@= Expected),
        expect(explanation(Module:Goal, depth_first, _, _)),
        (   prove_deepening(Module:Goal, _)
        ->  expect(among(Expected, Module:Goal))
        ;   expect(Expected == [])
        )
    ;   true
    ).

probes(Module, Probes) :-
    findall(Goal-Answers,
            ( between(1, 25, _), random_query(Goal), answers(Module:Goal, Answers) ),
            Probes).

% Every rule, another clause order and a table are compiled in, whether or not they pay.
sound_speedup(Module) :-
    probes(Module, Probes),
    forget_analysis,
    criterion(Module, default, Criterion),
    findall(p(X, Y), limit(8, member(p(X, Y)-_, Probes)), Samples),
    convlist(macro_rule(Module, Criterion), Samples, Lessons),
    pairs_keys(Lessons, Rules),
    findall(Ref, ( member(Head, [p(_, _), q(_, _)]), nth_clause(Module:Head, _, Ref) ), Refs),
    random_permutation(Refs, Order),
    table_candidates(Module:p(_, _), Candidates),
    include([_]>>maybe, Candidates, Tabled),
    Plan = plan(kind(p(_, Output), [Output], 1000), Rules, changes(Order, Tabled)),
    with_plan(Module, Plan, Trial, _,
              forall(member(Goal-Answers, Probes),
                     (   Trial:learned_once(Goal)
                     ->  expect(among(Answers, Module:Goal))
                     ;   expect(Goal-Answers = _-[])
                     ))).

sound_lessons(Module) :-
    probes(Module, Probes),
    forall(( limit(3, member(Example-[_|_], Probes)) ; limit(2, member(Example-[], Probes)) ),
           ( copy_term(Example, Fresh),
             learn(Module:Fresh, default, depth_first, Lesson),
             functor(Lesson, Kind, _),
             flag(Kind, Count, Count + 1),
             arg(1, Lesson, rule(_, Clause, Asked, _)),
             expect(covers(Module, Clause, Asked)),
             forall(member(Probe, Probes), expect(sound_on(Module, Clause, Probe)))
           )).

covers(Module, Clause, Example) :-
    ( rule_answer(Module, Clause, Example) ; rule_answer(Module, Clause, fails(Example)) ).

sound_on(Module, Clause, Goal-Answers) :-
    forall(rule_answer(Module, Clause, Goal), among(Answers, Module:Goal)),
    forall(rule_answer(Module, Clause, fails(Goal)), Answers == []).

rule_answer(Module, Clause, Goal) :-
    copy_term(Clause, (Goal :- Body)),
    catch(Module:Body, error(_, _), fail).

among(Answers, Answer) :-
    member(Known, Answers),
    Known =@= Answer.

expect(Goal) :-
    (   \+ \+ Goal
    ->  true
    ;   print_message(error, format("Not true: ~p", [Goal])),
        fail
    ).
