:- module(pylearn_ebl_traits,
          [ forget_analysis/0,
            has_trait/2,                % +Goal, +Trait
            called_predicate/2,         % +Goal, -Predicate
            reached_predicates/2,       % +Goal, -Predicates
            is_recursive/1,             % +Goal
            cutting_clauses/2           % +Goal, -Clauses
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../proofs/control', [extended/3, goal_form/3, has_cut/1]).
:- use_module('../proofs/program',
              [ made_of_facts/1, moded_answer/3, most_general/2, predicate_kind/3,
                program_clause/3
              ]).
:- use_module(builtins, [arithmetic_test/1, external_trait/2]).

/** <module> What a goal may do, judged from the clauses that it can reach

Goals are qualified, and a predicate is its most general goal in its home module. The traits are:

  - `impure`: its answers may depend on how far its arguments are bound. A goal without this
    trait is _logical_: a unification can move from after it to before it, and only turn an
    error or an endless search into an outcome.
  - `effect`: it may print, draw random numbers or otherwise act.
  - `state`: it may change what later goals answer, as assertz/1 does.
  - `unbounded`: it may have endless answers, or search without end.
  - `open`: it calls a goal that is only known when it runs.

Results are tabled until forget_analysis/0.
*/

%!  forget_analysis is det.
%
%   Call this before an analysis if the theory may have changed.

forget_analysis :-
    abolish_module_tables(pylearn_ebl_traits).

%!  has_trait(+Goal, +Trait) is semidet.

has_trait(Module:Goal, Trait) :-
    goal_part(Module, Goal, Part),
    (   Part = calls(Predicate)
    ->  predicate_trait(Predicate, Trait)
    ;   Part = trait(Trait)
    ->  true
    ;   Part == trait(open)
    ->  open_trait(Module, Trait)
    ),
    !.

:- table predicate_trait/2, predicate_part/2, reaches/2, cutting_predicate/2.

predicate_trait(Predicate, Trait) :-
    predicate_part(Predicate, Part),
    (   Part = calls(Callee)
    ->  predicate_trait(Callee, Trait)
    ;   Part = trait(Trait)
    ->  true
    ;   Part == trait(open),
        Predicate = Module:_,
        open_trait(Module, Trait)
    ).
predicate_trait(Predicate, unbounded) :-
    is_recursive(Predicate).

% An unknown goal could be anything, but is taken to change state only if its module can.
open_trait(Module, Trait) :-
    (   Trait == state
    ->  current_predicate(Name, Module:Head),
        \+ sub_atom(Name, 0, _, _, $),
        goal_part(Module, Head, calls(Predicate)),
        predicate_part(Predicate, trait(state))
    ;   true
    ).

%!  called_predicate(+Goal, -Predicate) is nondet.
%
%   The theory's predicates that Goal itself calls. They may repeat.

called_predicate(Module:Goal, Predicate) :-
    goal_part(Module, Goal, calls(Predicate)).

%!  reached_predicates(+Goal, -Predicates:list) is det.
%
%   Those that it calls directly or through others, in order of their names.

reached_predicates(Goal, Predicates) :-
    findall((Module:Name/Arity)-(Module:Head),
            ( called_predicate(Goal, Called),
              ( Module:Head = Called ; reaches(Called, Module:Head) ),
              functor(Head, Name, Arity)
            ),
            Keyed),
    sort(1, @<, Keyed, Sorted),
    pairs_values(Sorted, Predicates).

reaches(Predicate, Callee) :-
    predicate_part(Predicate, calls(Callee)).
reaches(Predicate, Callee) :-
    reaches(Predicate, Between),
    predicate_part(Between, calls(Callee)).

%!  is_recursive(+Goal) is semidet.
%
%   Goal, qualified with its home module, can call its own predicate.

is_recursive(Goal) :-
    most_general(Goal, Predicate),
    reaches(Predicate, Reached),
    Reached =@= Predicate,
    !.

predicate_part(Home:Head, Part) :-
    (   moded_answer(Home:Head, _, _),
        Part = trait(impure)
    ;   \+ made_of_facts(Home:Head),
        most_general(Home:Head, General),
        program_clause(General, Body, _),
        goal_part(Home, Body, Part)
    ).

% Part is trait(Trait) or calls(Predicate).
goal_part(Module, Goal, Part) :-
    goal_form(Module, Goal, Form),
    (   Form == goal
    ->  callable(Goal),
        predicate_kind(Module:Goal, Home, Kind),
        call_part(Kind, Module, Home:Goal, Part)
    ;   Form = in(Inner, Plain)
    ->  goal_part(Inner, Plain, Part)
    ;   form_trait(Form, Trait),
        Part = trait(Trait)
    ;   subgoal(Form, Subgoal),
        goal_part(Module, Subgoal, Part)
    ).

call_part(Kind, Module, Home:Goal, Part) :-
    (   Kind == external
    ->  (   external_trait(Home:Goal, Trait),
            Part = trait(Trait)
        ;   meta_argument(Module:Goal, Argument),
            goal_part(Module, Argument, Part)
        )
    ;   most_general(Home:Goal, Predicate),
        Part = calls(Predicate)
    ).

form_trait(cut, impure).
form_trait(unknown, open).
form_trait(catch(_, _, _), impure).
form_trait(not(Goal), impure) :-
    \+ arithmetic_test(Goal).
form_trait(if(_, If, _, _), impure) :-
    \+ arithmetic_test(If).

subgoal(and(A, B), Goal) :-
    member(Goal, [A, B]).
subgoal(or(A, B), Goal) :-
    member(Goal, [A, B]).
subgoal(if(_, If, Then, Else), Goal) :-
    member(Goal, [If, Then, Else]).
subgoal(catch(Try, _, Recovery), Goal) :-
    member(Goal, [Try, Recovery]).
subgoal(not(Goal), Goal).
subgoal(call(Goal), Goal).

meta_argument(Module:Goal, Called) :-
    (   Goal =.. [>>, _, Body|_]
    ->  Called = Body
    ;   predicate_property(Module:Goal, meta_predicate(Declaration)),
        arg(Position, Declaration, Mode),
        arg(Position, Goal, Argument),
        called_argument(Mode, Argument, Called)
    ).

called_argument(^, Argument, Goal) :-
    (   subsumes_term(_^_, Argument)
    ->  Argument = _^Inner,
        called_argument(^, Inner, Goal)
    ;   Goal = Argument
    ).
called_argument(//, Body, phrase(Body, _, _)).
called_argument(Missing, Closure, Goal) :-
    integer(Missing),
    length(Arguments, Missing),
    ignore(extended(Closure, Arguments, Goal)).

%!  cutting_clauses(+Goal, -Clauses:list) is det.
%
%   Clauses holds `Number-Ref` for each clause of Goal's predicate that can cut off later ones.

cutting_clauses(Goal, Clauses) :-
    most_general(Goal, Predicate),
    cutting_predicate(Predicate, Clauses).

cutting_predicate(Predicate, Clauses) :-
    findall(Number-Ref,
            ( \+ made_of_facts(Predicate),
              program_clause(Predicate, Body, Ref),
              has_cut(Body),
              nth_clause(_, Number, Ref)
            ),
            Clauses).
