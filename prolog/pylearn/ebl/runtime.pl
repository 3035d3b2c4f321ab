:- module(pylearn_ebl_runtime,
          [ learned_attempt/3,          % :Goal, +Limit, -Outcome
            learned_refresh/2,          % +Modules, +Tables
            learned_small/1,            % @Goal
            learned_unchanged/3,        % +Head, +Part, +Clauses
            learned_clauses/3           % +Head, +Part, -Clauses
          ]).
:- use_module(library(lists), []).
:- use_module(library(pairs), []).
:- use_module(library(terms), []).
:- use_module('../proofs/program', [fact_body/1 as learned_fact_body]).

/** <module> What a sped-up program needs when it runs

speedup/export.pl copies these predicates into each file that it writes, so that the file runs in
plain SWI-Prolog. They call only each other and Prolog's own predicates, and qualify those
from libraries, since a theory may well have its own member/2.
*/

:- meta_predicate learned_attempt(0, +, -).

%!  learned_attempt(:Goal, +Limit:integer, -Outcome) is det.
%
%   Call Goal once. Outcome is `true`, `false`, or `unknown` after an error or Limit inferences.

learned_attempt(Goal, Limit, Outcome) :-
    (   catch(call_with_inference_limit(Goal, Limit, Result), error(_, _), true)
    ->  (   ( var(Result) ; Result == inference_limit_exceeded )
        ->  Outcome = unknown
        ;   Outcome = true
        )
    ;   Outcome = false
    ).

%!  learned_refresh(+Modules:list, +Tables:list) is det.
%
%   Empty the tables of the goals in Tables if a clause of Modules has changed since the last call
%   for these Tables.

learned_refresh(Modules, Tables) :-
    Tables = [First|_],
    functor(First, Key, _),
    findall(Generation,
            ( lists:member(Module, Modules),
              module_property(Module, last_modified_generation(Generation))
            ),
            Generations),
    (   nb_current(Key, Generations)
    ->  true
    ;   forall(lists:member(Table, Tables), abolish_table_subgoals(Table)),
        nb_setval(Key, Generations)
    ).

%!  learned_small(@Goal) is det.
%
%   Raise an error if Goal is too large to table. Ever larger goals or answers would take quadratic
%   time before they reached a limit on inferences.

learned_small(Goal) :-
    terms:term_size(Goal, Cells),
    (   Cells < 5000
    ->  true
    ;   throw(error(resource_error(table_entry_size), _))
    ).

%!  learned_unchanged(+Head, +Part, +Clauses:list) is semidet.
%
%   Head's predicate still has Clauses. Part is `clauses`, or `rules` if its facts may change.

learned_unchanged(Head, Part, Clauses) :-
    learned_clauses(Head, Part, Current),
    pairs:pairs_keys_values(Pairs, Clauses, Current),
    forall(lists:member(Clause-Now, Pairs), learned_same_clause(Clause, Now)).

%!  learned_clauses(+Head, +Part, -Clauses:list) is det.

learned_clauses(Head, Part, Clauses) :-
    strip_module(Head, _, Plain),
    findall((Plain :- Body),
            ( clause(Head, Body), \+ ( Part == rules, learned_fact_body(Body) ) ),
            Clauses).

% Under the flag optimise_unify, clause/2 gives back another form, so compile Clause that way too.
learned_same_clause(Clause, Current) :-
    (   Clause =@= Current
    ->  true
    ;   format(string(Text), "~k .", [Clause]),
        current_prolog_flag(optimise_unify, Flag),
        setup_call_cleanup(( open_string(Text, Stream), set_prolog_flag(optimise_unify, true) ),
                           load_files(learned_probe:learned_probe, [stream(Stream)]),
                           ( set_prolog_flag(optimise_unify, Flag), close(Stream) )),
        Clause = (Head :- _),
        functor(Head, Name, Arity),
        functor(General, Name, Arity),
        learned_clauses(learned_probe:General, clauses, [Compiled]),
        Compiled =@= Current
    ).
