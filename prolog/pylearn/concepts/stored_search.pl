:- module(pylearn_concepts_stored_search,
          [ starting_concept/5,         % +Store, +Module, +Batch, +Classes, -Conjunctions
            resume/5,                   % +Store, +Conjunctions, +From, +Policy, -Done
            next_revision/2,            % +Store, -Revision
            concept/2,                  % +Store, -Conjunctions
            covers/4                    % +Store, +Conjunctions, +Batch, -Covers
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(bitsets, [bitset_words/2]).
:- use_module(hypothesis, [hypothesis/3, mistakes/3]).
:- use_module(revision, [revise_next/5]).
:- use_module(store, [batch_table/3, store/3, stored/3]).
:- use_module(table, [all_rows/2, cover/3]).
:- autoload(program, [program_concept/4]).

/** <module> The current-best search of a store

These are the calls that Python's CurrentBest makes. The store holds `search(Hypothesis, Unseen)`
under `search`, and the `policy`.
*/

%!  starting_concept(+Store, +Module, +Batch, +Classes, -Conjunctions) is det.
%
%   The rules of Module for the first of Classes, over the attributes of Batch.

starting_concept(Store, Module, Batch, Classes, Conjunctions) :-
    batch_table(Store, Batch, Table),
    program_concept(Module, Table, Classes, Conjunctions).

%!  resume(+Store, +Conjunctions, +From, +Policy, -Done) is det.
%
%   Search on from Conjunctions, which agree with the examples before position From. With the Policy
%   `conservative`, the later examples that they get right count as seen too.

resume(Store, Conjunctions, From, Policy, true) :-
    stored(Store, examples, Examples),
    Examples = examples(Table, _, _),
    hypothesis(Table, Conjunctions, Hypothesis),
    (   Policy == conservative
    ->  mistakes(Examples, Hypothesis, Unseen)
    ;   all_rows(Table, All),
        Unseen is All >> From << From
    ),
    store(Store, policy, Policy),
    store(Store, search, search(Hypothesis, Unseen)).

%!  next_revision(+Store, -Revision) is det.
%
%   As revise_next/5, for examples that do not contradict each other.

next_revision(Store, Revision) :-
    stored(Store, examples, Examples),
    stored(Store, search, Search0),
    stored(Store, policy, Policy),
    revise_next(Policy, Examples, Search0, Revision, Search),
    store(Store, search, Search).

%!  concept(+Store, -Conjunctions) is det.

concept(Store, Conjunctions) :-
    stored(Store, search, search(Hypothesis, _)),
    pairs_keys(Hypothesis, Conjunctions).

%!  covers(+Store, +Conjunctions, +Batch, -Covers:list) is det.
%
%   For each of Conjunctions, the rows of Batch that it covers.

covers(Store, Conjunctions, Batch, Covers) :-
    batch_table(Store, Batch, Table),
    maplist(cover(Table), Conjunctions, Sets),
    maplist(bitset_words, Sets, Covers).
