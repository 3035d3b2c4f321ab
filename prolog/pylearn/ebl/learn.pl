:- module(pylearn_ebl_learn,
          [ learn/4,                    % +Example, +Listed, +Search, -Lesson
            standing_rules/2,           % +Rules, -Standing
            general_rules/2             % +Rules, -General
          ]).
:- use_module(library(apply), [foldl/4, include/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, select/4]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../proofs/control', [conjunction/2, goal_form/3]).
:- use_module('../proofs/program', [most_general/2, predicate_kind/3]).
:- use_module('../proofs/record', [prove/2, prove_deepening/2]).
:- use_module('../subsumption', [theta_subsumes/2]).
:- use_module(bindings, [solve_bindings/4]).
:- use_module(criterion, [criterion/3, keeps_choices/1, with_choices_kept/3]).
:- use_module(generalise, [general_goal/3, general_proof/4, path_literals/2]).
:- use_module(specialise, [failure_conditions/5, outcome/2]).
:- use_module(support, [still_stands/1, support/4]).
:- use_module(traits, [forget_analysis/0, has_trait/2]).

/** <module> Explanation-based learning: explain, generalise, extract

A learned rule is `rule(Module, Clause, Example, Support)`. Clause's body runs in Module. Its head
is the goal's own predicate, or `fails(Goal)` if it was learned from a failure. support.pl
describes Support.

A rule is _sound_: for any call on which the theory terminates without an error, each answer of
the rule is an answer of the theory.
*/

patience(1_000_000).                    % inferences before another kind of search gets a turn

%!  learn(+Example, +Listed, +Search, -Lesson) is det.
%
%   Learn from the qualified goal Example, which is bound to its first answer. Listed is as in
%   criterion/3. Search is `depth_first`, `deepening` or `either`. Lesson is
%   `proved(Rule, Proof, Path)` or `failed(Rule)`.

learn(Top:Typed, Listed, Search, Lesson) :-
    criterion(Top, Listed, Criterion0),
    forget_analysis,
    example_goal(Top, Typed, Example),
    copy_term_nat(Example, Asked),
    general_goal(Top, Example, Goal),
    with_choices_kept(Top:Goal, Criterion0, Criterion),
    (   explained(Search, Criterion, Top:Example, Proof)
    ->  general_proof(Top:Goal, Proof, Criterion, Path),
        path_literals(Path, Unsolved),
        solve_bindings(Top, Goal, Unsolved, Literals),
        findall(clause(Unfolded, Ref), path_clause(Path, Unfolded, Ref), Used),
        Head = Goal,
        Lesson = proved(Rule, Proof, Path)
    ;   failure_conditions(Top:Goal, Asked, Criterion, Literals, Opened),
        findall(complete(Home:Unfolded), member(Home:Unfolded, Opened), Used),
        Head = fails(Goal),
        Lesson = failed(Rule)
    ),
    support(Top:Goal, Used, Literals, Support),
    conjunction(Literals, Body),
    Rule = rule(Top, (Head :- Body), Asked, Support).

path_clause(Path, Predicate, Ref) :-
    member(unfolded(_, Goal, Ref, _), Path),
    most_general(Goal, Predicate).

example_goal(Module, Typed, Example) :-
    goal_form(Module, Typed, Form),
    (   Form = call(Called)
    ->  example_goal(Module, Called, Example)
    ;   Form = in(Inner, Plain)
    ->  Example = Inner:Goal,
        example_goal(Inner, Plain, Goal)
    ;   Form == goal,
        callable(Typed),
        \+ predicate_kind(Module:Typed, _, external)
    ->  Example = Typed
    ;   numbervars(Typed, 0, _, [singletons(true), attvar(skip)]),
        throw(error(pylearn(input(not_an_example(Typed))), _))
    ).

% Depth-first search may be looping or merely long, so deepening gets a short turn before it
% may run on.
explained(depth_first, _, Goal, Proof) :-
    prove(Goal, Proof).
explained(deepening, _, Goal, Proof) :-
    prove_deepening(Goal, Proof).
explained(either, Criterion, Goal, Proof) :-
    patience(Limit),
    (   \+ keeps_choices(Criterion),
        member(Search, [prove(Goal, Proof), prove_deepening(Goal, Proof)]),
        (   call_with_inference_limit(Search, Limit, Result)
        ->  Result \== inference_limit_exceeded,
            Found = true
        ;   Found = false
        )
    ->  Found == true
    ;   catch(prove(Goal, Proof), error(resource_error(_), _), prove_deepening(Goal, Proof))
    ).

%!  standing_rules(+Rules:list, -Standing:list) is det.
%
%   The rules whose support the theory still gives. The others are withdrawn.

standing_rules(Rules, Standing) :-
    forget_analysis,
    include(stands, Rules, Standing).

stands(rule(_, _, _, Support)) :-
    still_stands(Support).

%!  general_rules(+Rules:list, -General:list) is det.
%
%   Rules without duplicates and without those that another one subsumes. Subsumption ignores the
%   order of literals, so an impure rule replaces another only if it covers that one's examples.

general_rules(Rules, General) :-
    foldl(add_rule, Rules, [], Kept),
    pairs_keys_values(Kept, General, _).

add_rule(Rule, Kept0, Kept) :-
    Rule = rule(_, _, Example, _),
    (   select(Other-Examples, Kept0, Other-[Example|Examples], Kept),
        replaces(Other, Rule-[Example])
    ->  true
    ;   partition(replaces(Rule), Kept0, Replaced, Others),
        pairs_keys_values(Replaced, _, Inherited),
        append([[Example]|Inherited], Examples),
        append(Others, [Rule-Examples], Kept)
    ).

replaces(rule(Module, General, _, _), rule(Module, Specific, _, _)-Examples) :-
    (   General =@= Specific
    ->  true
    ;   theta_subsumes(General, Specific),
        General = (Head :- Body),
        (   has_trait(Module:Body, impure)
        ->  forall(member(Example, Examples),
                   outcome(( member(Head, [Example, fails(Example)]), Module:Body ), true))
        ;   true
        )
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(not_an_example(Goal)))) -->
    [ 'cannot learn from ~p. An example is one call to a predicate of the theory.'-[Goal] ].
