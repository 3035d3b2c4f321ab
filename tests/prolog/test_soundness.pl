:- module(test_soundness, []).
:- use_module(library(plunit)).
:- use_module(random_programs).
:- use_module('../../prolog/pylearn/ebl/learn').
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

sound_lessons(Module) :-
    findall(Goal-Answers,
            ( between(1, 25, _), random_query(Goal), answers(Module:Goal, Answers) ),
            Probes),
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
