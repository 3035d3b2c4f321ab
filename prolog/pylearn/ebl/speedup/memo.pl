:- module(pylearn_ebl_speedup_memo,
          [ memo_candidates/2,          % +Goal, -Predicates
            memo_program/5              % +Goal, +Tabled, +Prefix, -Call, -Terms
          ]).
:- use_module(library(apply), [maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../../proofs/control', [goal_form/3, has_cut/1]).
:- use_module('../../proofs/program',
              [made_of_facts/1, most_general/2, predicate_kind/3, program_clause/3]).
:- use_module('../paths', [seen_from/3]).
:- use_module('../traits', [is_recursive/1, reached_predicates/2]).

/** <module> Storing the solutions of repeated subgoals

The theory's own predicates stay as they are. Those that lead to a stored subgoal are copied under
new names, and the subgoal's copy is tabled. A table has the same answers in another order, so a
copy is called only where order cannot matter: not before a cut, nor in a condition.
*/

%!  memo_candidates(+Goal, -Predicates:list) is det.
%
%   The predicates with rules that the qualified Goal can reach, the recursive ones first.

memo_candidates(Goal, Predicates) :-
    findall(Predicate, copyable(Goal, Predicate), All),
    partition(is_recursive, All, Recursive, Others),
    append(Recursive, Others, Predicates).

copyable(Goal, Predicate) :-
    reached_predicates(Goal, Predicates),
    member(Predicate, Predicates),
    predicate_kind(Predicate, _, static),
    \+ made_of_facts(Predicate).

%!  memo_program(+Goal, +Tabled:list, +Prefix:atom, -Call, -Terms:list) is det.
%
%   Terms are the directives and clauses of a program in which Call has the answers of Goal, and
%   the Tabled predicates are stored. The names of the copies begin with Prefix.

memo_program(Top:Goal, Tabled, Prefix, (learned_refresh(Modules, Tables), Call), Terms) :-
    findall(Predicate, ( copyable(Top:Goal, Predicate), leads_to(Tabled, Predicate) ), Copied),
    Copies = copies(Top, Prefix, Copied),
    maplist(renamed(Copies), Tabled, Tables),
    reached_predicates(Top:Goal, Reached),
    setof(Module, Head^member(Module:Head, Reached), Modules),
    body(Goal, Top, Copies, Call),
    findall(Term, program_term(Copies, Tables, Term), Terms).

leads_to(Tabled, Predicate) :-
    reached_predicates(Predicate, Predicates),
    member(Stored, Tabled),
    member(Reached, Predicates),
    Reached =@= Stored,
    !.

program_term(_, Tables, (:- table(Name/Arity))) :-
    member(Table, Tables),
    functor(Table, Name, Arity).
program_term(Copies, _, (Head :- Body)) :-
    Copies = copies(_, _, Copied),
    member(Home:General, Copied),
    most_general(Home:General, Goal),
    program_clause(Goal, Original, _),
    renamed(Copies, Goal, Head),
    body(Original, Home, Copies, Body).

renamed(copies(_, Prefix, Copied), Home:Goal, Copy) :-
    most_general(Home:Goal, Predicate),
    nth1(Number, Copied, Known),
    Known =@= Predicate,
    !,
    Goal =.. [Name|Arguments],
    atomic_list_concat([Prefix, Number, Name], '_', CopyName),
    Copy =.. [CopyName|Arguments].

body(Goal, Module, Copies, Body) :-
    goal_form(Module, Goal, Form),
    (   form(Form, Goal, Module, Copies, Rewritten)
    ->  Body = Rewritten
    ;   Copies = copies(Top, _, _),
        seen_from(Top, Module:Goal, Body)
    ).

form(cut, _, _, _, !).
form(call(Called), Goal, Module, Copies, call(Body)) :-
    functor(Goal, phrase, _),
    body(Called, Module, Copies, Body).
form(in(Module, Goal), _, _, Copies, Body) :-
    body(Goal, Module, Copies, Body).
form(and(A, B), _, Module, Copies, (BodyA, BodyB)) :-
    (   has_cut(B)
    ->  in_order(A, Module, Copies, BodyA)
    ;   body(A, Module, Copies, BodyA)
    ),
    body(B, Module, Copies, BodyB).
form(or(A, B), _, Module, Copies, (BodyA ; BodyB)) :-
    body(A, Module, Copies, BodyA),
    body(B, Module, Copies, BodyB).
form(if(Arrow, If, Then, Else), _, Module, Copies, (Taken ; ElseBody)) :-
    in_order(If, Module, Copies, IfBody),
    body(Then, Module, Copies, ThenBody),
    body(Else, Module, Copies, ElseBody),
    Taken =.. [Arrow, IfBody, ThenBody].
form(goal, Goal, Module, Copies, Copy) :-
    callable(Goal),
    predicate_kind(Module:Goal, Home, static),
    renamed(Copies, Home:Goal, Copy).

in_order(Goal, Module, copies(Top, Prefix, _), Body) :-
    body(Goal, Module, copies(Top, Prefix, []), Body).
