:- module(pylearn_concepts_table,
          [ empty_table/2,              % +Language, -Table
            add_columns/4,              % +Length, +Columns, +Table0, -Table
            add_rows/3,                 % +Rows, +Table0, -Table
            table_language/2,           % +Table, -Language
            table_length/2,             % +Table, -Length
            table_names/2,              % +Table, -Names
            table_coding/3,             % +Table, +Name, -Coding
            all_rows/2,                 % +Table, -Rows
            row/3,                      % +Table, +Position, -Row
            row_about/4,                % +Table, +Tests, +Position, -Row
            described_row/4,            % +Table, +Position, -Row, -Tests
            equal_rows/3,               % +Table, +Position, -Rows
            passing/3,                  % +Table, +Test, -Rows
            cover/3,                    % +Table, +Tests, -Rows
            generalisation/4            % +Table, +Rows, +Specific, -General
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc),
              [empty_assoc/1, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, nth0/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_values/2]).
:- use_module(bitsets, [some_member/3]).
:- use_module(columns).
:- use_module(language,
              [admitted/3, attribute/2, conjoin/4, declared_order/3, relaxed/4, value_tests/3]).
:- set_prolog_flag(optimise, true).

/** <module> Tables, and the rows that a concept covers

A table is `table(Language, Length, Names, Columns)`, where Columns is an assoc from each of Names
to its column. In a column that the table lacks, every value is missing.
*/

%!  empty_table(+Language, -Table) is det.

empty_table(Language, table(Language, 0, [], Columns)) :-
    empty_assoc(Columns).

%!  add_columns(+Length, +Columns:list(pair), +Table0, -Table) is det.
%
%   Table has Length more rows, given as `Name-Column` pairs.

add_columns(Added, Pairs, table(Language, Length0, Names0, Columns0), Table) :-
    foldl(add_column(Length0), Pairs, Columns0, Columns),
    pairs_keys(Pairs, New),
    append(Names0, New, All),
    list_to_set(All, Names),
    Length is Length0 + Added,
    Table = table(Language, Length, Names, Columns).

add_column(Length, Name-Added, Columns0, Columns) :-
    column(Columns0, Name, Old),
    append_column(Old, Length, Added, Column),
    put_assoc(Name, Columns0, Column, Columns).

column(Columns, Name, Column) :-
    (   get_assoc(Name, Columns, Found)
    ->  Column = Found
    ;   sliced_column(numbers, 0, [], Column)
    ).

%!  add_rows(+Rows:list, +Table0, -Table) is det.
%
%   Each row is a list of `Name = Value`. An attribute that has no declared order holds numbers
%   only, or no numbers.

add_rows(Rows, Table0, Table) :-
    findall(Name-(Position-Value),
            ( nth0(Position, Rows, Row),
              must_be(list(ground), Row),
              member(Cell, Row),
              cell(Cell, Name, Value)
            ),
            Cells),
    pairs_keys(Cells, Mentions),
    list_to_set(Mentions, Names),
    keysort(Cells, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, ByName),
    maplist(encoded_column(Table0, ByName), Names, Columns),
    length(Rows, Length),
    add_columns(Length, Columns, Table0, Table).

cell(Cell, Name, Value) :-
    (   Cell = (Name = Value)
    ->  true
    ;   domain_error('Name = Value', Cell)
    ).

encoded_column(Table, ByName, Name, Name-Column) :-
    get_assoc(Name, ByName, Mentions),
    sort(1, @<, Mentions, Cells),
    pairs_values(Cells, Values),
    (   table_coding(Table, Name, words(Old))
    ->  append(Old, Values, All)
    ;   table_coding(Table, Name, numbers)
    ->  All = [0|Values]
    ;   All = Values
    ),
    table_language(Table, Language),
    coding(Language, Name, All, Coding),
    cells_column(Coding, Cells, Column).

coding(Language, Name, Values, Coding) :-
    (   \+ declared_order(Language, Name, _),
        member(Number, Values),
        number(Number)
    ->  (   member(Word, Values),
            \+ number(Word)
        ->  throw(error(pylearn(input(mixed_attribute(Name, Word))), _))
        ;   Coding = numbers
        )
    ;   list_to_set(Values, Words),
        Coding = words(Words)
    ).

%!  table_language(+Table, -Language) is det.
%!  table_length(+Table, -Length) is det.
%!  table_names(+Table, -Names:list) is det.
%!  table_coding(+Table, +Name, -Coding) is semidet.
%!  all_rows(+Table, -Rows) is det.

table_language(table(Language, _, _, _), Language).

table_length(table(_, Length, _, _), Length).

table_names(table(_, _, Names, _), Names).

table_coding(table(_, _, _, Columns), Name, Coding) :-
    get_assoc(Name, Columns, Column),
    column_coding(Column, Coding).

all_rows(table(_, Length, _, _), Rows) :-
    Rows is (1 << Length) - 1.

%!  row(+Table, +Position, -Row) is det.
%!  row_about(+Table, +Tests:list, +Position, -Row) is det.
%
%   The row at Position, whole or with only the attributes that Tests mention.

row(Table, Position, Row) :-
    table_names(Table, Names),
    cells(Table, Names, Position, Cells),
    list_to_assoc(Cells, Row).

row_about(Table, Tests, Position, Row) :-
    maplist(attribute, Tests, Mentions),
    sort(Mentions, Names),
    cells(Table, Names, Position, Cells),
    list_to_assoc(Cells, Row).

cells(table(_, _, _, Columns), Names, Position, Cells) :-
    findall(Name-Value,
            ( member(Name, Names),
              get_assoc(Name, Columns, Column),
              column_value(Column, Position, Value)
            ),
            Cells).

%!  described_row(+Table, +Position, -Row, -Tests:list) is det.
%
%   Tests is the most specific conjunction that covers Row, the row at Position.

described_row(Table, Position, Row, Tests) :-
    Table = table(Language, _, Names, _),
    cells(Table, Names, Position, Cells),
    list_to_assoc(Cells, Row),
    findall(Test,
            ( member(Cell, Cells),
              value_tests(Language, Cell, Passed),
              member(Test, Passed)
            ),
            Tests).

%!  equal_rows(+Table, +Position, -Rows) is det.
%
%   The rows with the same values, and the same gaps, as the one at Position.

equal_rows(Table, Position, Rows) :-
    table_names(Table, Names),
    row(Table, Position, Row),
    maplist(same_cell(Row), Names, Tests),
    cover(Table, Tests, Rows).

same_cell(Row, Name, Test) :-
    (   get_assoc(Name, Row, Value)
    ->  Test = (Name = Value)
    ;   Test = (\+ known(Name))
    ).

%!  passing(+Table, +Test, -Rows) is det.
%!  cover(+Table, +Tests:list, -Rows) is det.
%
%   The rows that pass Test, or all of Tests.

passing(Table, \+ Test, Rows) :-
    !,
    passing(Table, Test, Passing),
    all_rows(Table, All),
    Rows is All xor Passing.
passing(table(Language, _, _, Columns), Test, Rows) :-
    attribute(Test, Name),
    (   get_assoc(Name, Columns, Column)
    ->  % Collecting the one answer frees the intermediate sets at once.
        findall(Found, once(column_passing(Test, Language, Column, Found)), [Rows])
    ;   Rows = 0
    ).

column_passing(known(_), _, Column, Rows) :-
    rows_known(Column, Rows).
column_passing(outside(_, Values), _, Column, Rows) :-
    rows_known(Column, Known),
    rows_among(Column, Values, Among),
    Rows is Known xor Among.
column_passing(Test, Language, Column, Rows) :-
    admitted(Language, Test, Values),
    rows_among(Column, Values, Rows).
column_passing(Test, _, Column, Rows) :-
    Test =.. [Operator, _, Bound],
    rows_compared(Column, Operator, Bound, Rows).
column_passing(Test, _, _, _) :-
    throw(error(pylearn(input(unfit_test(Test))), _)).

cover(Table, Tests, Rows) :-
    all_rows(Table, All),
    foldl(narrow(Table), Tests, All, Rows).

narrow(Table, Test, Rows0, Rows) :-
    (   Rows0 =:= 0
    ->  Rows = 0
    ;   passing(Table, Test, Passing),
        Rows is Rows0 /\ Passing
    ).

%!  generalisation(+Table, +Rows, +Specific:list, -General:list) is det.
%
%   General is the least general generalisation of the conjunction Specific and all of Rows.

generalisation(Table, Rows, Specific, General) :-
    foldl(widened(Table, Rows), Specific, Tests, []),
    (   member(kind(_, _), Tests)
    ->  table_language(Table, Language),
        foldl(conjoin(Language), Tests, [], General)
    ;   General = Tests
    ).

widened(Table, Rows, Test, Tests, Rest) :-
    passing(Table, Test, Passing),
    Failing is Rows /\ \Passing,
    (   some_member(Failing, widen, Position)
    ->  table_language(Table, Language),
        row_about(Table, [Test], Position, Row),
        relaxed(Language, Test, Row, Weaker),
        foldl(widened(Table, Failing), Weaker, Tests, Rest)
    ;   Tests = [Test|Rest]
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(mixed_attribute(Name, Word)))) -->
    [ 'the attribute ~q has both numbers and the word ~q. '-[Name, Word],
      'Leave a missing value out of its row, or declare the values with ordered/2.'
    ].
prolog:error_message(pylearn(input(unfit_test(Test)))) -->
    [ 'the test ~q does not suit its attribute. '-[Test],
      'Use =, kind/2, or a bound on numbers or on values that ordered/2 declares.'
    ].
