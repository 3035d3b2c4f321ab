:- module(pylearn_abn_formula,
          [ connectives/1,              % -Operators
            parse_formula/3,            % +Term, +Place, -Formula
            read_formula/2,             % +Text, -Formula
            evidence/3,                 % +Formula, -Event, -Given
            formula_atoms/2,            % +Formula, -Atoms
            formula_text/2              % +Formula, -Text
          ]).
:- use_module('../engine/reading', [read_goal/4]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).

/** <module> Propositional formulas

A formula is an atom, `true`, `false`, `not(F)`, or two formulas joined by `and`, `xor`, `or`,
`implies` or `iff`. At the top, and only there, it may be conditional: `given(Event, Given)`.
Users may write the atom 'colour=red' as `colour = red`.
*/

% Tightest first. All bind more loosely than `=`, and more tightly than a comma.
connective(not,     900, fy).
connective(and,     910, xfy).
connective(xor,     920, xfy).
connective(or,      930, xfy).
connective(implies, 940, xfy).
connective(iff,     950, xfy).
connective(given,   960, xfx).

%!  connectives(-Operators:list) is det.
%
%   The op/3 terms under which formulas are read. They free Prolog's own words, such as `table`
%   and `public`, to be names.

connectives(Operators) :-
    findall(op(0, Type, Name), prolog_word(Name, Type), Freed),
    findall(op(Priority, Type, Name), connective(Name, Priority, Type), Added),
    append(Freed, Added, Operators).

prolog_word(Name, Type) :-
    current_op(_, Type, system:Name),
    sub_atom(Name, 0, 1, _, Initial),
    char_type(Initial, lower).

% A module of their own keeps the operators out of users' programs, where `xor` is arithmetic.
:- set_module(pylearn_abn_syntax:base(system)),
   connectives(Operators),
   forall(member(op(Priority, Type, Name), Operators), op(Priority, Type, pylearn_abn_syntax:Name)).

%!  read_formula(+Text, -Formula) is det.
%
%   Read a formula that a user typed. Names that begin with a capital need no quotes here.

read_formula(Text, Formula) :-
    catch(read_goal(pylearn_abn_syntax, Text, Term, Bindings),
          error(pylearn(syntax(_, _, _)), _),
          throw(error(pylearn(input(unreadable_formula(Text))), _))),
    maplist(call, Bindings),
    parse_formula(Term, _, Formula).

%!  parse_formula(+Term, +Place, -Formula) is det.
%
%   @error pylearn(input(not_a_formula(Part))) at Place.

parse_formula(Term, Place, Formula) :-
    (   nonvar(Term),
        Term = given(Event0, Given0)
    ->  proposition(Event0, Place, Event),
        proposition(Given0, Place, Given),
        Formula = given(Event, Given)
    ;   proposition(Term, Place, Formula)
    ).

proposition(Term, Place, Formula) :-
    (   atom(Term)
    ->  Formula = Term
    ;   nonvar(Term),
        compound_proposition(Term, Place, Parsed)
    ->  Formula = Parsed
    ;   throw(error(pylearn(input(not_a_formula(Term))), Place))
    ).

compound_proposition(not(Term), Place, not(Formula)) :-
    proposition(Term, Place, Formula).
compound_proposition(Name = Value, _, Atom) :-
    atom(Name),
    atomic(Value),
    spelling(Value, Spelled),
    format(atom(Atom), "~w=~w", [Name, Spelled]).
compound_proposition(Term, Place, Formula) :-
    compound(Term),
    compound_name_arguments(Term, Name, [Left0, Right0]),
    connective(Name, _, xfy),
    proposition(Left0, Place, Left),
    proposition(Right0, Place, Right),
    compound_name_arguments(Formula, Name, [Left, Right]).

% A file's decimals arrive as rationals and a query's as floats. Both are spelled as a table's are.
spelling(Value, Spelled) :-
    (   number(Value),
        abs(Value) < 1.0e15
    ->  (   Value =:= truncate(Value)
        ->  Spelled is truncate(Value)
        ;   Spelled is float(Value)
        )
    ;   Spelled = Value
    ).

%!  evidence(+Formula, -Event, -Given) is det.
%
%   The two sides of a conditional formula. Any other is given `true`.

evidence(Formula, Event, Given) :-
    (   Formula = given(Left, Right)
    ->  Event = Left,
        Given = Right
    ;   Event = Formula,
        Given = true
    ).

%!  formula_atoms(+Formula, -Atoms:list) is det.
%
%   The atoms of Formula, in the order of their first appearance.

formula_atoms(Formula, Atoms) :-
    atoms(Formula, Found, []),
    list_to_set(Found, Atoms).

atoms(true) --> !.
atoms(false) --> !.
atoms(Atom) --> { atom(Atom) }, !, [Atom].
atoms(not(Formula)) --> !, atoms(Formula).
atoms(Formula) -->
    { compound_name_arguments(Formula, _, [Left, Right]) },
    atoms(Left),
    atoms(Right).

%!  formula_text(+Formula, -Text:atom) is det.
%
%   Text reads back as Formula, and has no more brackets than that takes.

formula_text(Formula, Text) :-
    words(Formula, 999, Words, []),
    atomic_list_concat(Words, Text).

words(Atom, _) -->
    { atom(Atom) },
    !,
    {   current_op(Priority, _, pylearn_abn_syntax:Atom),
        Priority > 0
    ->  format(atom(Word), "(~q)", [Atom])
    ;   format(atom(Word), "~q", [Atom])
    },
    [Word].
words(Formula, Limit) -->
    { compound_name_arguments(Formula, Name, Operands),
      connective(Name, Priority, _)
    },
    (   { Priority > Limit }
    ->  ['('], operation(Operands, Name, Priority), [')']
    ;   operation(Operands, Name, Priority)
    ).

operation([Operand], Name, Priority) -->
    !,
    [Name, ' '], words(Operand, Priority).
operation([Left, Right], Name, Priority) -->
    { Tighter is Priority - 1 },
    words(Left, Tighter), [' ', Name, ' '], words(Right, Priority).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(unreadable_formula(Text)))) -->
    [ 'cannot read the formula `~w`. '-[Text] ],
    syntax.
prolog:error_message(pylearn(input(not_a_formula(Part)))) -->
    (   { \+ ground(Part) }
    ->  [ 'a formula holds a variable. Start the name in lower case, or quote it.' ]
    ;   { Part = given(_, _) }
    ->  [ '`given` stands inside a formula. Use it once, around all the other connectives.' ]
    ;   [ '~W is not a formula. '-[Part, [quoted(true), max_depth(10)]] ],
        syntax
    ).

syntax -->
    [ 'Join names with not, and, xor, or, implies, iff and given, ',
      'and put a name that is not a plain word in straight single quotes.'
    ].
