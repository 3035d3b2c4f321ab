:- module(pylearn_ebl_speedup_copies,
          [ table_candidates/2,         % +Goal, -Predicates
            copied_program/5            % +Goal, +Changes, +Prefix, -Call, -Terms
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, intersection/3, member/2, nth1/3, subtract/3]).
:- use_module('../../proofs/control', [conjunction/2, goal_form/3, has_cut/1]).
:- use_module('../../proofs/program',
              [made_of_facts/1, most_general/2, predicate_kind/3, program_clause/3]).
:- use_module('../paths', [seen_from/3]).
:- use_module('../traits', [cutting_clauses/2, is_recursive/1, reached_predicates/2]).

/** <module> A faster copy of the theory, for the goals that no rule answers

The theory's own predicates stay as they are, and copies under new names get the changes. These are
`changes(Preferred, Tabled)`: references to the clauses to try first, and the predicates whose
solutions are stored. Either gives the same answers in another order, so a copy is called only where
order cannot matter: not before a cut, nor in a condition.
*/

%!  table_candidates(+Goal, -Predicates:list) is det.
%
%   The predicates with rules that the qualified Goal can reach, the recursive ones first.

table_candidates(Goal, Predicates) :-
    findall(Predicate, copyable(Goal, Predicate), All),
    partition(is_recursive, All, Recursive, Others),
    append(Recursive, Others, Predicates).

copyable(Goal, Predicate) :-
    reached_predicates(Goal, Predicates),
    member(Predicate, Predicates),
    predicate_kind(Predicate, _, static),
    \+ made_of_facts(Predicate).

%!  copied_program(+Goal, +Changes, +Prefix:atom, -Call, -Terms:list) is det.
%
%   Terms are the directives and clauses of a program in which Call has the answers of Goal. The
%   names of the copies begin with Prefix.

copied_program(Top:Goal, changes(Preferred, Tabled), Prefix, Call, Terms) :-
    findall(Predicate, copyable(Top:Goal, Predicate), Copyable),
    include(reordered(Preferred), Copyable, Reordered),
    append(Tabled, Reordered, Changed),
    include(leads_to(Changed), Copyable, Copied),
    Copies = copies(Top, Prefix, Copied),
    maplist(renamed(Copies), Tabled, Tables),
    findall(Term, program_term(Copies, Preferred, Tables, Term), Terms),
    body(Goal, Top, Copies, Body),
    (   Tables == []
    ->  Call = Body
    ;   reached_predicates(Top:Goal, Reached),
        setof(Module, Head^member(Module:Head, Reached), Modules),
        Call = (learned_refresh(Modules, Tables), Body)
    ).

reordered(Preferred, Predicate) :-
    clause_order(Preferred, Predicate, Refs),
    \+ clause_order([], Predicate, Refs).

clause_order(Preferred, Predicate, Refs) :-
    findall(Ref, nth_clause(Predicate, _, Ref), Written),
    (   cutting_clauses(Predicate, [])
    ->  intersection(Preferred, Written, First),
        subtract(Written, First, Last),
        append(First, Last, Refs)
    ;   Refs = Written
    ).

leads_to(Changed, Predicate) :-
    reached_predicates(Predicate, Predicates),
    member(Target, Changed),
    member(Reached, Predicates),
    Reached =@= Target,
    !.

program_term(_, _, Tables, (:- table(Name/Arity))) :-
    member(Table, Tables),
    functor(Table, Name, Arity).
program_term(Copies, Preferred, Tables, (Head :- Guarded)) :-
    Copies = copies(_, _, Copied),
    member(Home:General, Copied),
    clause_order(Preferred, Home:General, Refs),
    member(Ref, Refs),
    most_general(Home:General, Goal),
    program_clause(Goal, Original, Ref),
    renamed(Copies, Goal, Head),
    body(Original, Home, Copies, Body),
    (   \+ memberchk(Head, Tables)
    ->  Guarded = Body
    ;   Guarded = (learned_small(Head), Body, learned_small(Head))
    ).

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
    ;   body(A, Module, Copies, Plain),
        without_retries(Module:A, Copies, Plain, BodyA)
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

% A ground goal can only repeat its answer, so when a later goal fails, its other proofs are not
% worth finding. The last arguments are tested first, as they are the likeliest to be unbound.
without_retries(Module:Goal, copies(_, _, Copied), Plain, Body) :-
    (   Copied \== [],
        goal_form(Module, Goal, goal),
        callable(Goal),
        predicate_kind(Module:Goal, Home, static),
        \+ made_of_facts(Home:Goal),
        \+ is_recursive(Home:Goal)
    ->  term_variables(Goal, Variables),
        foldl(ground_test, Variables, [], Tests),
        conjunction(Tests, Ground),
        Body = ( Ground -> ( Plain -> true ) ; Plain )
    ;   Body = Plain
    ).

ground_test(Variable, Tests, [ground(Variable)|Tests]).
