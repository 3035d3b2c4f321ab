:- module(pylearn_concepts_store,
          [ open_store/4,               % +Store, +Links, +Orders, -Done
            add_examples/5,             % +Store, +Batch, +Positives, +Negatives, -Done
            stored/3,                   % +Store, +Key, -Value
            store/3,                    % +Store, +Key, +Value
            send_ahead/3,               % +Store, +Column, -Ticket
            batch_table/3,              % +Store, +Batch, -Table
            admitted_values/3           % +Store, +Tests, -Lists
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(bitsets, [words_bitset/2]).
:- use_module(columns, [sliced_column/4]).
:- use_module(language, [admitted/3, language/3]).
:- use_module(table, [add_columns/4, empty_table/2, table_length/2]).

/** <module> What a learner in Python keeps in Prolog

A store is the private module of a knowledge base, which holds terms under keys: `language`, and
`examples(Table, Positives, Negatives)` under `examples`. Each learner adds its own. Those under a
key `derived(_)` go when examples are added.

Rows arrive as `batch(Length, Columns)`, where a column is `column(Name, Coding, Known, Planes)`,
or the ticket of one that was sent ahead. Every set of rows that crosses is a list of words.
*/

%!  open_store(+Store, +Links, +Orders, -Done) is det.

open_store(Store, Links, Orders, true) :-
    dynamic(Store:kept/2),
    language(Links, Orders, Language),
    store(Store, language, Language),
    empty_table(Language, Table),
    store(Store, examples, examples(Table, 0, 0)).

%!  stored(+Store, +Key, -Value) is semidet.
%!  store(+Store, +Key, +Value) is det.

stored(Store, Key, Value) :-
    once(Store:kept(Key, Kept)),
    Value = Kept.

store(Store, Key, Value) :-
    transaction(( retractall(Store:kept(Key, _)), assertz(Store:kept(Key, Value)) )).

%!  add_examples(+Store, +Batch, +Positives, +Negatives, -Done) is det.
%
%   Put Batch after the stored examples. The two sets count from its first row.

add_examples(Store, Batch, PositiveWords, NegativeWords, true) :-
    stored(Store, examples, examples(Table0, Positives0, Negatives0)),
    add_batch(Store, Batch, Table0, Table),
    table_length(Table0, Offset),
    maplist(words_bitset, [PositiveWords, NegativeWords], [NewPositives, NewNegatives]),
    Positives is Positives0 \/ NewPositives << Offset,
    Negatives is Negatives0 \/ NewNegatives << Offset,
    retractall(Store:kept(derived(_), _)),
    store(Store, examples, examples(Table, Positives, Negatives)).

%!  batch_table(+Store, +Batch, -Table) is det.
%
%   The rows of Batch alone, in the store's language.

batch_table(Store, Batch, Table) :-
    stored(Store, language, Language),
    empty_table(Language, Empty),
    add_batch(Store, Batch, Empty, Table).

add_batch(Store, batch(Length, Columns), Table0, Table) :-
    maplist(named_column(Store), Columns, Named),
    add_columns(Length, Named, Table0, Table).

named_column(Store, ticket(Number), Named) :-
    !,
    once(retract(Store:kept(ticket(Number), Named))).
named_column(_, column(Name, Coding, KnownWords, PlaneWords), Name-Column) :-
    maplist(words_bitset, [KnownWords|PlaneWords], [Known|Planes]),
    sliced_column(Coding, Known, Planes, Column).

%!  send_ahead(+Store, +Column, -Ticket) is det.
%
%   Keep Column for a batch to come, so that a long table never crosses as one text.

send_ahead(Store, Column, ticket(Number)) :-
    named_column(Store, Column, Named),
    flag(pylearn_concepts_ticket, Number, Number + 1),
    assertz(Store:kept(ticket(Number), Named)).

%!  admitted_values(+Store, +Tests:list, -Lists:list(list)) is det.
%
%   For each of Tests, a kind or a bound on an order, all the values that pass it.

admitted_values(Store, Tests, Lists) :-
    stored(Store, language, Language),
    maplist(admitted(Language), Tests, Lists).
