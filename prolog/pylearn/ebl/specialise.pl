:- module(pylearn_ebl_specialise,
          [ failure_conditions/5,       % +Goal, +Example, +Criterion, -Conditions, -Unfolded
            outcome/2                   % :Goal, -Outcome
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../proofs/control', [conjunction/2, goal_form/3]).
:- use_module('../proofs/failure', [without_effects/1]).
:- use_module(bindings, [solve_conditions/4]).
:- use_module(criterion, [keeps_choices/1, unfoldable/3]).
:- use_module(paths, [committed/4, first_answer/2, resolvent/4, seen_from/3]).
:- use_module(runtime, [learned_attempt/3]).
:- use_module(traits, [has_trait/2, is_recursive/1]).

/** <module> Explanation-based specialisation: learning from a failure

A goal fails when every way to prove it does. Each way is a conjunction, which is cut down to the
part that already fails on the example, and then unfolded further. Both steps only add answers, so
wherever none of the final conjunctions has an answer, the goal has none.
*/

:- meta_predicate outcome(0, -).

max_unfoldings(100).                    % the ways multiply, so the rest stays whole
max_inferences(1_000_000).              % for a test of part of a conjunction

%!  failure_conditions(+Goal, +Example, +Criterion, -Conditions:list, -Unfolded:list) is det.
%
%   Example is an instance of the qualified Goal, and fails. Conditions are negations that hold for
%   Example, and only where Goal fails. They assume that the goals in Unfolded get no new clause.

failure_conditions(Top:Goal, Example, Criterion, Conditions, Unfolded) :-
    (   keeps_choices(Criterion)
    ->  Conditions-Unfolded = [\+ Goal]-[]
    ;   refuted(task(Top, Goal, Example, Criterion), [Goal], found([], []), found(Ways, Unfolded)),
        foldl(negation, Ways, [], Conditions)
    ).

negation(Literals, Conditions, [\+ Conjunction|Conditions]) :-
    conjunction(Literals, Conjunction).

refuted(Task, Literals0, Found0, Found) :-
    Task = task(Top, Goal, _, _),
    Found0 = found(Ways, Unfolded0),
    copy_term(Goal-Literals0, Goal-Literals1),
    (   solve_conditions(Top, Goal, Literals1, Literals2)
    ->  failing_core(Task, Literals2, Core),
        (   branches(Task, Core, Branches, Unfolded0, Unfolded)
        ->  foldl(refuted(Task), Branches, found(Ways, Unfolded), Found)
        ;   member(Way, Ways),
            Goal-Way =@= Goal-Core
        ->  Found = Found0
        ;   Found = found([Core|Ways], Unfolded0)
        )
    ;   Found = Found0
    ).

% The shortest prefix that fails, less the literals that it fails without. A literal before an
% impure one stays, since that one's outcome may depend on its bindings.
failing_core(Task, Literals, Core) :-
    (   append(Prefix, _, Literals),
        fails(Task, Prefix)
    ->  needed(Prefix, [], Task, Core)
    ;   Core = Literals
    ).

needed([], Core, _, Core).
needed([Literal|Later], Kept, Task, Core) :-
    Task = task(Top, _, _, _),
    (   \+ ( member(Goal, Later), has_trait(Top:Goal, impure) ),
        append(Kept, Later, Without),
        fails(Task, Without)
    ->  needed(Later, Kept, Task, Core)
    ;   append(Kept, [Literal], More),
        needed(Later, More, Task, Core)
    ).

fails(task(Top, Goal, Example, _), Literals) :-
    conjunction(Literals, Conjunction),
    outcome(( Goal = Example, Top:Conjunction ), false).

%!  outcome(:Goal, -Outcome) is det.
%
%   Outcome is `true`, `false`, or `unknown` after an error or a long search. Binds nothing.

outcome(Goal, Outcome) :-
    max_inferences(Limit),
    copy_term(Goal, Copy),
    without_effects(learned_attempt(Copy, Limit, Outcome)).

% Replace the first literal that can be opened by each of its alternatives.
branches(Task, Literals, Branches, Unfolded0, Unfolded) :-
    length(Unfolded0, Count),
    max_unfoldings(Max),
    Count < Max,
    Task = task(Top, Goal, _, _),
    append(Before, [Literal|After], Literals),
    strip_module(Top:Literal, Module, Plain),
    goal_form(Module, Plain, Form),
    opened(Form, Module:Plain, Task, Home, Unfolded0, Unfolded),
    !,
    findall(Goal-Branch,
            ( alternative(Form, Home:Plain, Entry, Body),
              committed(Body, _, Fixed, Rest),
              pairs_keys(Rest, Later),
              append([Entry, Fixed, Later], Goals),
              maplist(literal(Top, Home), Goals, Middle),
              append([Before, Middle, After], Branch)
            ),
            Pairs),
    maplist(branch_of(Goal), Pairs, Branches).

literal(Top, Module, Goal, Literal) :-
    seen_from(Top, Module:Goal, Literal).

branch_of(Goal, Goal-Branch, Branch).

opened(or(_, _), Module:_, _, Module, Unfolded, [true|Unfolded]).
opened(if(->, _, _, _), Module:Goal, _, Module, Unfolded, [true|Unfolded]) :-
    Goal \= once(_).
opened(goal, Module:Goal, task(_, _, _, Criterion), Home, Unfolded, [Home:Goal|Unfolded]) :-
    unfoldable(Criterion, Module:Goal, Home),
    (   Unfolded == []
    ->  true
    ;   \+ is_recursive(Home:Goal)
    ).

alternative(or(A, B), _, [], Body) :-
    member(Body, [A, B]).
alternative(if(_, If, Then, _), _, Entry, Then) :-
    first_answer(If, Entry).
alternative(if(_, If, _, Else), _, [\+ If], Else).
alternative(goal, Goal, Entry, Body) :-
    resolvent(Goal, _, Entry, (_ :- Body)).
