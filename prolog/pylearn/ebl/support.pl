:- module(pylearn_ebl_support,
          [ support/4,                  % +Goal, +Used, +Literals, -Support
            still_stands/1              % +Support
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../proofs/program', [moded_answer/3, most_general/2, program_clause/3]).
:- use_module(paths, [earlier_cuts/3]).
:- use_module(traits, [called_predicate/2, has_trait/2]).

/** <module> What a learned rule rests on

A rule's support is a list of the assumptions that make it sound:

  - `clause(Predicate, Hash)`: a clause that it unfolded is there, behind the same cuts
  - `complete(Predicate, Hash)`: a predicate has just these clauses; a failure assumes that
  - `lacks(Predicate, Trait)`: a predicate has not become impure, or begun to change state

Hashes are of the clauses' content, so reloading an unchanged file withdraws nothing.
*/

%!  support(+Goal, +Used:list, +Literals:list, -Support:list) is det.
%
%   The support of a rule for the qualified Goal with the body Literals. Used holds
%   `clause(Goal, Ref)` and `complete(Goal)` for what was unfolded.

support(Top:Goal, Used, Literals, Support) :-
    findall(Assumption,
            distinct(Assumption, assumption(Top:Goal, Used, Literals, Assumption)),
            Support).

assumption(_, Used, _, clause(Predicate, Hash)) :-
    distinct(Ref, member(clause(Goal, Ref), Used)),
    most_general(Goal, Predicate),
    clause_hash(Predicate, Ref, Hash).
assumption(_, Used, _, complete(Predicate, Hash)) :-
    member(complete(Goal), Used),
    most_general(Goal, Predicate),
    definition_hash(Predicate, Hash).
assumption(Top:Goal, _, Literals, lacks(Predicate, Trait)) :-
    (   Trait = state,
        called_predicate(Top:Goal, Predicate)
    ;   Trait = impure,
        member(Literal, Literals),
        called_predicate(Top:Literal, Predicate)
    ),
    \+ has_trait(Predicate, Trait).

%!  still_stands(+Support:list) is semidet.

still_stands(Support) :-
    forall(member(Assumption, Support), holds(Assumption)).

holds(clause(Predicate, Hash)) :-
    \+ moded_answer(Predicate, _, _),
    nth_clause(Predicate, _, Ref),
    clause_hash(Predicate, Ref, Hash).
holds(complete(Predicate, Hash)) :-
    definition_hash(Predicate, Hash).
holds(lacks(Predicate, Trait)) :-
    \+ has_trait(Predicate, Trait).

clause_hash(Predicate, Ref, Hash) :-
    earlier_cuts(Predicate, Ref, Earlier),
    maplist(content(Predicate), [Ref|Earlier], Clauses),
    variant_sha1(Clauses, Hash).

definition_hash(Predicate, Hash) :-
    findall(Clause, content(Predicate, _, Clause), Clauses),
    variant_sha1(Clauses, Hash).

content(Predicate, Ref, (Head :- Body)) :-
    most_general(Predicate, Home:Head),
    program_clause(Home:Head, Body, Ref).
