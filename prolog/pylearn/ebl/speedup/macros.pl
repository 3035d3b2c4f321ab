:- module(pylearn_ebl_speedup_macros,
          [ macro_rule/4                % +Module, +Criterion, +Example, -Lesson
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3, same_length/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module('../../proofs/program', [most_general/2]).
:- use_module('../../proofs/record', [prove/2]).
:- use_module('../bindings', [solve_bindings/4]).
:- use_module('../generalise', [general_goal/3, general_proof/4, path_literals/2, settled/1]).
:- use_module('../traits', [has_trait/2]).

/** <module> Rules that are learned for speed

A rule is `Head-Literals`. It starts as the rule of explanation-based learning, and is then narrowed
where that takes search out of it. A narrower rule is still sound.
*/

max_literals(1000).                     % a longer rule fits only its own example

%!  macro_rule(+Module, +Criterion, +Example, -Lesson) is semidet.
%
%   Lesson is `Rule-Refs`, with a reference to each clause that Rule unfolds. Fails if Example does,
%   or if its rule would be too long.

macro_rule(Module, Criterion, Sample, (Head-Literals)-Refs) :-
    general_goal(Module, Sample, Head),
    path(Module, Head, Sample, Criterion, Path),
    findall(Ref, member(unfolded(_, _, Ref, _), Path), Refs),
    path_literals(Path, Unsolved),
    solve_bindings(Module, Head, Unsolved, General),
    short(General),
    narrow(Module-Criterion, Head, Sample, General, Narrowed),
    narrow(Module-Criterion, Head, Sample, Narrowed, Solved),
    without_repeats(Solved, [], Module, Literals).

% This is done twice, since taking a term apart makes its list of arguments known.
narrow(Module-Criterion, Head, Sample, General, Solved) :-
    copy_term(Sample, Example),
    copy_term(Head-General, Example-Instances),
    once(phrase(narrowed(General, Instances, Head, Module-Criterion), Narrowed)),
    solve_bindings(Module, Head, Narrowed, Solved),
    short(Solved).

without_repeats([], _, _, []).
without_repeats([Literal|Literals], Earlier, Module, Kept) :-
    (   member(Same, Earlier),
        Same == Literal,
        stays_true(Module:Literal)
    ->  Kept = More
    ;   Kept = [Literal|More]
    ),
    without_repeats(Literals, [Literal|Earlier], Module, More).

stays_true(Module:Literal) :-
    (   functor(Literal, Name, 1),
        memberchk(Name, [atom, atomic, compound, ground, integer, nonvar, number])
    ->  true
    ;   \+ has_trait(Module:Literal, impure)
    ).

short(Literals) :-
    length(Literals, Length),
    max_literals(Max),
    Length =< Max.

path(Module, Goal, Instance, Criterion, Path) :-
    copy_term(Instance, Copy),
    once(prove(Module:Copy, Proof)),
    general_proof(Module:Goal, Proof, Criterion, Path).

% Run the rule on its example, to see how each literal is called. Before holds the head and the
% earlier literals.
narrowed([], [], _, _) --> [].
narrowed([Literal|Literals], [Instance|Instances], Before, Module-Criterion) -->
    (   { Literal = once(Goal),
          Instance = once(Called),
          closed_condition(Goal, Called, Before-Literals, Shared),
          \+ \+ Module:Called
        }
    ->  { path(Module, Goal, Called, Criterion, Path),
          path_literals(Path, Inner),
          copy_term(Goal-Inner, Called-InnerInstances),
          append(Inner, Literals, Rest),
          append(InnerInstances, Instances, RestInstances)
        },
        [ground(Shared)],
        narrowed(Rest, RestInstances, Before-Shared, Module-Criterion)
    ;   (   { generates(Instance), predicate_property(Module:Instance, built_in) }
        ->  { call(Instance) },
            chosen(Literal, Instance)
        ;   { inspects(Instance) }
        ->  { call(Instance) },
            chosen(Literal, Instance)
        ;   { picks(Module:Literal) }
        ->  picked(Literal, Instance)
        ;   { call(Module:Instance) },
            [Literal]
        ),
        narrowed(Literals, Instances, Before-Literal, Module-Criterion)
    ).

% Once the variables that it shares are ground, any answer of a condition is as good as its first,
% so it can be unfolded.
closed_condition(Goal, Called, Elsewhere, Shared) :-
    settled(Goal),
    term_variables(Goal, Variables),
    term_variables(Elsewhere, Outside),
    include(among(Outside), Variables, Shared),
    \+ \+ ( copy_term(Goal-Shared, Called-Values), ground(Values) ).

among(Variables, Variable) :-
    contains_var(Variable, Variables).

% The usual ways to deepen a search. The rule keeps the depth that its example needed.
generates(between(_, _, Number)) :-
    var(Number).
generates(length(List, _)) :-
    \+ is_list(List).

% The usual ways to walk any term. The rule keeps the functor that its example had.
inspects(Term =.. _) :-
    compound(Term).
inspects(functor(Term, _, _)) :-
    compound(Term).
inspects(arg(_, Term, _)) :-
    compound(Term).

chosen(Variable =.. List, Term =.. _) -->
    { most_general(_:Term, _:Shape),
      Shape =.. Parts
    },
    [Variable = Shape, List = Parts].
chosen(functor(Variable, Name, Arity), functor(Term, Its, Count)) -->
    { most_general(_:Term, _:Shape) },
    [Variable = Shape, Name = Its, Arity = Count].
chosen(arg(Position, Variable, Argument), arg(Number, Term, _)) -->
    { most_general(_:Term, _:Shape),
      arg(Number, Shape, Part)
    },
    [Variable = Shape, Position = Number, Argument = Part].
chosen(between(Low, High, Variable), between(_, _, Number)) -->
    [Variable = Number],
    (   { ground(Low-High) }
    ->  []
    ;   [between(Low, High, Number)]
    ).
chosen(length(Variable, Length), length(List, Number)) -->
    { same_length(List, Skeleton) },
    [Variable = Skeleton, Length = Number].

% From a list of variables, such as the arguments of a term, the rule takes its example's choice.
picks(Module:member(_, List)) :-
    is_list(List),
    maplist(var, List),
    predicate_property(Module:member(_, _), imported_from(lists)).

picked(member(Variable, List), member(Value, Values)) -->
    { nth0(Position, Values, Value),
      nth0(Position, List, Element)
    },
    [Variable = Element].
