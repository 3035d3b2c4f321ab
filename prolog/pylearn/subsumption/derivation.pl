:- module(pylearn_subsumption_derivation,
          [ derivable/3                 % +Module, +Assumed, +Goals
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(terms), [term_size/2]).

/** <module> Deriving goals from a program and assumptions about unknown individuals

An unknown individual is a term `'$skolem'(N)`. What is derived must hold whoever it stands for.
Pure clauses are therefore resolved as usual, with tabling so that left recursion ends. Any other
goal (a built-in, a negation, a predicate with a cut) holds if it is assumed, or if it mentions no
unknown individual and succeeds.
*/

max_inferences(10_000_000).
max_goal_size(2_000).

%!  derivable(+Module, +Assumed:list, +Goals:list) is semidet.
%
%   Goals follow from the ground literals Assumed and the predicates of Module.
%
%   @error pylearn(limit(derivation(Inferences))) if the search does not end.

derivable(Module, Assumed, Goals) :-
    max_inferences(Limit),
    call_cleanup(
        once(call_with_inference_limit(maplist(derive(Module, Assumed), Goals), Limit, Result)),
        abolish_module_tables(pylearn_subsumption_derivation)),
    (   Result == inference_limit_exceeded
    ->  endless
    ;   true
    ).

derive(_, _, Goal) :-
    var(Goal),
    !,
    fail.
derive(Module, Assumed, (Left, Right)) :-
    !,
    derive(Module, Assumed, Left),
    derive(Module, Assumed, Right).
derive(Module, Assumed, (Left ; Right)) :-
    \+ conditional(Left),
    !,
    (   derive(Module, Assumed, Left)
    ;   derive(Module, Assumed, Right)
    ).
derive(_, _, Left = Right) :-
    !,
    unify_with_occurs_check(Left, Right).
derive(_, Assumed, Goal) :-
    member(Goal, Assumed).
derive(Module, Assumed, Goal) :-
    (   pure(Module:Goal, Home)
    ->  resolve(Home, Assumed, Goal)
    ;   predicate_property(Module:Goal, visible),
        \+ ( sub_term(Part, Goal), subsumes_term('$skolem'(_), Part) ),
        call(Module:Goal)
    ).

conditional(Goal) :-
    (   subsumes_term((_ -> _), Goal)
    ->  true
    ;   subsumes_term((_ *-> _), Goal)
    ).

pure(Module:Goal, Home) :-
    \+ predicate_property(Module:Goal, built_in),
    \+ predicate_property(Module:Goal, ssu),
    predicate_property(Module:Goal, number_of_rules(Rules)),
    predicate_property(Module:Goal, implementation_module(Home)),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    \+ ( Rules > 0, clause(Home:Head, Body), sub_term(Part, Body), Part == ! ).

:- table resolve/3.

resolve(Module, Assumed, Goal) :-
    must_be_small(Goal),
    clause(Module:Goal, Body),
    derive(Module, Assumed, Body),
    must_be_small(Goal).

must_be_small(Goal) :-
    max_goal_size(Cells),
    (   term_size(Goal, Size),
        Size > Cells
    ->  endless
    ;   true
    ).

endless :-
    max_inferences(Limit),
    throw(error(pylearn(limit(derivation(Limit))), _)).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(limit(derivation(Inferences)))) -->
    [ 'could not decide whether one clause is more general than the other: the background ',
      'builds ever larger terms, or needs more than ~D inferences.'-[Inferences]
    ].
