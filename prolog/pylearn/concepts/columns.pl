:- module(pylearn_concepts_columns,
          [ sliced_column/4,            % +Coding, +Known, +Planes, -Column
            cells_column/3,             % +Coding, +Cells, -Column
            append_column/4,            % +Column1, +Length1, +Column2, -Column
            column_coding/2,            % +Column, -Coding
            column_value/3,             % +Column, +Position, -Value
            rows_known/2,               % +Column, -Rows
            rows_among/3,               % +Column, +Values, -Rows
            rows_compared/4             % +Column, +Operator, +Number, -Rows
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(bitsets, [positions_bitset/2]).
:- set_prolog_flag(optimise, true).

/** <module> Bit-sliced columns

Each cell has a code. A column keeps one set of rows, a *plane*, for each bit of the codes, highest
bit first, and the set of rows that have a value at all. Finding the rows that equal or exceed a
value takes one operation for each plane.

With the coding `words(Values)` a code is a position in Values. With `numbers` it is 2^63 plus or
minus the bits of the number's magnitude as a double, which orders codes as their numbers. Neither
changes when rows are added.
*/

%!  sliced_column(+Coding, +Known:integer, +Planes:list(integer), -Column) is det.

sliced_column(Coding, Known, Planes, column(Book, Known, Planes)) :-
    code_book(Coding, Book).

code_book(numbers, numbers).
code_book(words(Values), words(ByCode, ByValue)) :-
    compound_name_arguments(ByCode, values, Values),
    findall(Value-Code, nth0(Code, Values, Value), Pairs),
    list_to_assoc(Pairs, ByValue).

%!  cells_column(+Coding, +Cells:list(pair), -Column) is det.
%
%   Cells holds `Position-Value` pairs, in ascending order of position.

cells_column(Coding, Cells, column(Book, Known, Planes)) :-
    code_book(Coding, Book),
    maplist(coded_cell(Book), Cells, Coded),
    foldl(used_bits, Coded, 1, Used),
    findall(Position, member(Position-_, Cells), Positions),
    positions_bitset(Positions, Known),
    Highest is msb(Used),
    findall(Plane,
            ( between(0, Highest, Depth),
              Bit is Highest - Depth,
              plane(Coded, Used, Bit, Plane)
            ),
            Planes).

coded_cell(Book, Position-Value, Position-Code) :-
    encoded(Book, Value, Code).

used_bits(_-Code, Used0, Used) :-
    Used is Used0 \/ Code.

plane(Coded, Used, Bit, Plane) :-
    findall(Position,
            ( getbit(Used, Bit) =:= 1,
              member(Position-Code, Coded),
              getbit(Code, Bit) =:= 1
            ),
            Positions),
    positions_bitset(Positions, Plane).

encoded(words(_, ByValue), Value, Code) :-
    get_assoc(Value, ByValue, Code).
encoded(numbers, Number, Code) :-
    must_be(number, Number),
    Size is rational(abs(float(Number))),
    (   Size =:= 0
    ->  Code is 1 << 63
    ;   Scale is max(0, msb(numerator(Size)) - msb(denominator(Size)) + 1022),
        Bits is Scale << 52 + Size * (1 << 1074) rdiv (1 << Scale),
        Code is 1 << 63 + integer(sign(Number)) * Bits
    ).

decoded(words(ByCode, _), Code, Value) :-
    Argument is Code + 1,
    arg(Argument, ByCode, Value).
decoded(numbers, Code, Number) :-
    Signed is Code - 1 << 63,
    Scale is max(0, abs(Signed) >> 52 - 1),
    Exact is sign(Signed) * ((abs(Signed) - Scale << 52) << Scale) rdiv (1 << 1074),
    (   integer(Exact),
        abs(Exact) < 1 << 53
    ->  Number = Exact
    ;   Number is float(Exact)
    ).

%!  append_column(+Column1, +Length1, +Column2, -Column) is det.
%
%   Column2's rows follow the Length1 rows of Column1, whose coding Column2's must extend.

append_column(column(_, Known1, Planes1), Length, column(Book, Known2, Planes2), Column) :-
    padded(Planes1, Planes2, Padded1),
    padded(Planes2, Planes1, Padded2),
    maplist(append_rows(Length), [Known1|Padded1], [Known2|Padded2], [Known|Planes]),
    Column = column(Book, Known, Planes).

padded(Planes, Others, Padded) :-
    length(Planes, Width),
    length(Others, Wanted),
    Missing is max(0, Wanted - Width),
    length(Zeros, Missing),
    maplist(=(0), Zeros),
    append(Zeros, Planes, Padded).

append_rows(Length, First, Second, Rows) :-
    Rows is First \/ Second << Length.

%!  column_coding(+Column, -Coding) is det.

column_coding(column(Book, _, _), Coding) :-
    (   Book = words(ByCode, _)
    ->  compound_name_arguments(ByCode, _, Values),
        Coding = words(Values)
    ;   Coding = numbers
    ).

%!  column_value(+Column, +Position, -Value) is semidet.
%
%   Fails where the value is missing. A whole number comes back as an integer.

column_value(column(Book, Known, Planes), Position, Value) :-
    getbit(Known, Position) =:= 1,
    code_at(Planes, Position, 0, Code),
    decoded(Book, Code, Value).

code_at([], _, Code, Code).
code_at([Plane|Planes], Position, Code0, Code) :-
    Code1 is Code0 << 1 \/ getbit(Plane, Position),
    code_at(Planes, Position, Code1, Code).

%!  rows_known(+Column, -Rows) is det.
%!  rows_among(+Column, +Values:list, -Rows) is det.
%!  rows_compared(+Column, +Operator, +Number, -Rows) is det.
%
%   The rows that have a value; one of Values; a number that is `<`, `=<`, `>` or `>=` Number.

rows_known(column(_, Known, _), Known).

rows_among(Column, Values, Rows) :-
    foldl(add_equal(Column), Values, 0, Rows).

add_equal(Column, Value, Rows0, Rows) :-
    (   split(Column, Value, Equal, _)
    ->  Rows is Rows0 \/ Equal
    ;   Rows = Rows0
    ).

rows_compared(Column, Operator, Number, Rows) :-
    split(Column, Number, Equal, Above),
    rows_known(Column, Known),
    compared(Operator, Known, Equal, Above, Rows).

compared(>, _, _, Above, Above).
compared(>=, _, Equal, Above, Rows) :- Rows is Above \/ Equal.
compared(=<, Known, _, Above, Rows) :- Rows is Known xor Above.
compared(<, Known, Equal, Above, Rows) :- Rows is Known xor (Above \/ Equal).

% Equal and Above are the rows whose code is Value's, and greater. Fails for an unknown word.
split(column(Book, Known, Planes), Value, Equal, Above) :-
    encoded(Book, Value, Code),
    length(Planes, Width),
    (   Code >> Width =:= 0
    ->  split(Planes, Width, Code, Known, Equal, 0, Above)
    ;   Equal = 0,
        Above = 0
    ).

split([], _, _, Equal, Equal, Above, Above).
split([Plane|Planes], Width, Code, Equal0, Equal, Above0, Above) :-
    Bit is Width - 1,
    Ones is Equal0 /\ Plane,
    (   getbit(Code, Bit) =:= 1
    ->  split(Planes, Bit, Code, Ones, Equal, Above0, Above)
    ;   Ones =:= 0
    ->  split(Planes, Bit, Code, Equal0, Equal, Above0, Above)
    ;   Zeros is Equal0 xor Ones,
        Above1 is Above0 \/ Ones,
        split(Planes, Bit, Code, Zeros, Equal, Above1, Above)
    ).
