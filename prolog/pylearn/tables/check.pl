:- module(pylearn_tables_check,
          [ check_table/4,              % +Modules, +Table, +Question, -Report
            class_meant/3,              % +Said, +Classes, -Class
            contradictions/3            % +Data, +Question, -Groups
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).

/** <module> Running a program on the rows of a table

A table is `table(Data, Columns, Classes)`. The module Data holds a fact `example(Id, Class, Cells)`
for each row, and Columns says how to read each of its Cells:

  - `number(Name)`: the cell is a number, or `gap`.
  - `word(Name, Values)`: the cell is a position in Values, counted from 1, or 0 for a gap.

A question says which classes must be told apart: `class` for all of them, and `is(Positive)` for
one from the rest.
*/

%!  check_table(+Modules:list, +Table, +Question, -Report:list) is det.
%
%   Run the predict/2 of the first of Modules, which may call what the others define, on each row.
%   Report is `[Wrong, Groups]`. Wrong has `[Id, Class, Answer]` for each row at which the first
%   answer gets Question wrong; Answer is `[Predicted]`, or `[]` if there is none. Groups are
%   those of contradictions/3.

check_table([Program|Background], Table, Question, [Wrong, Groups]) :-
    setup_call_cleanup(
        forall(member(Module, Background), add_import_module(Program, Module, start)),
        mistakes(Program, Table, Question, Wrong),
        maplist(delete_import_module(Program), Background)),
    Table = table(Data, _, _),
    contradictions(Data, Question, Groups).

mistakes(Program, table(Data, Columns, Classes), Question, Wrong) :-
    maplist(decoder, Columns, Decoders),
    findall([Id, Class, Answer],
            ( Data:example(Id, Class, Cells),
              row(Decoders, Cells, Row),
              answer(Program, Row, Classes, Answer),
              verdict(Question, [Class], Expected),
              verdict(Question, Answer, Given),
              Given \== Expected
            ),
            Wrong).

verdict(class, Answer, Answer).
verdict(is(Positive), Answer, Truth) :-
    (   Answer == [Positive]
    ->  Truth = true
    ;   Truth = false
    ).

decoder(number(Name), number(Name)).
decoder(word(Name, Values), word(Pairs)) :-
    findall(Name = Value, member(Value, Values), List),
    compound_name_arguments(Pairs, pairs, List).

row([], [], []).
row([Decoder|Decoders], [Cell|Cells], Row) :-
    (   decoded(Decoder, Cell, Pair)
    ->  Row = [Pair|Rest]
    ;   Row = Rest
    ),
    row(Decoders, Cells, Rest).

decoded(number(Name), Number, Name = Number) :-
    number(Number).
decoded(word(Pairs), Position, Pair) :-
    arg(Position, Pairs, Pair).

answer(Program, Row, Classes, Answer) :-
    (   Program:predict(Row, Said)
    ->  class_meant(Said, Classes, Class),
        Answer = [Class]
    ;   Answer = []
    ).

%!  class_meant(+Said, +Classes:list(atom), -Class:atom) is det.
%
%   Class is what a program means by its answer. An author may write 1 for '1', or yes for 'Yes'.

class_meant(Said, Classes, Class) :-
    (   atom(Said),
        memberchk(Said, Classes)
    ->  Class = Said
    ;   format(atom(Text), '~w', [Said]),
        (   findall(Alike, ( member(Alike, Classes), same_word(Text, Alike) ), [Only])
        ->  Class = Only
        ;   Class = Text
        )
    ).

same_word(Word1, Word2) :-
    downcase_atom(Word1, Lower),
    downcase_atom(Word2, Lower).

%!  contradictions(+Data, +Question, -Groups:list) is det.
%
%   Groups has the Ids of each set of equal rows whose classes answer Question differently.

contradictions(Data, Question, Groups) :-
    setup_call_cleanup(
        trie_new(Seen),
        findall(First-(Id-Verdict),
                ( Data:example(Id, Class, Cells),
                  first_alike(Seen, Cells, Id, First),
                  verdict(Question, [Class], Verdict)
                ),
                Keyed),
        trie_destroy(Seen)),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Alikes),
    findall(Ids,
            ( member(_-Alike, Alikes),
              pairs_keys_values(Alike, Ids, Verdicts),
              sort(Verdicts, [_, _|_])
            ),
            Groups).

% Each row is known by the first that equals it, so that only small keys are sorted. The trie holds
% digests, since it would spend a node on every cell of a row.
first_alike(Seen, Cells, Id, First) :-
    variant_sha1(Cells, Digest),
    (   trie_lookup(Seen, Digest, Earlier)
    ->  First = Earlier
    ;   trie_insert(Seen, Digest, Id),
        First = Id
    ).
