:- module(pylearn_abn_quanta,
          [ alphabet/2,                 % +Atoms, -Alphabet
            conditional_tables/4,       % +Alphabet, +Formula, -Joint, -Given
            linear_form/3,              % +Width, +Table, -Form
            normal_form/3,              % +Atoms, +Formula, -Normal
            conjunct_terms/3            % +Atoms, +Formula, -Terms
          ]).
:- use_module(formula, [evidence/3, formula_text/2]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [member/2, nth0/3]).
:- set_prolog_flag(optimise, true).

/** <module> Formulas as sets of quanta and as sums of conjuncts

Over a list of atoms, bit I of an index stands for atom I. The quantum with that index makes those
atoms true and the others false; the conjunct with that index is the conjunction of those atoms.

A _table_ is an integer whose bit Q is set when quantum Q satisfies the formula. A _form_ is a list
of `Conjunct-Coefficient` pairs in the order of their indices, whose weighted sum of probabilities
is the formula's probability.
*/

%!  alphabet(+Atoms:list, -Alphabet) is det.
%
%   Alphabet holds the table of each of Atoms, and of the two constants.
%
%   @error pylearn(limit(formula_width(Width, Most))) if there are too many atoms.

alphabet(Atoms, alphabet(True, [false-0, true-True|Tables])) :-
    length(Atoms, Width),
    (   Width =< 16
    ->  true
    ;   throw(error(pylearn(limit(formula_width(Width, 16))), _))
    ),
    True is (1 << (1 << Width)) - 1,
    foldl(atom_table(True), Atoms, Tables, 1, _).

% Runs of zeros and of ones alternate down an atom's table.
atom_table(True, Atom, Atom-Table, Run, Longer) :-
    Table is (True // ((1 << Run) + 1)) << Run,
    Longer is 2 * Run.

% Fails if Formula has an atom that Alphabet lacks.
truth_table(Alphabet, Formula, Table) :-
    Alphabet = alphabet(True, Tables),
    (   atom(Formula)
    ->  memberchk(Formula-Found, Tables),
        Table = Found
    ;   Formula = not(Negated)
    ->  truth_table(Alphabet, Negated, Opposite),
        Table is True xor Opposite
    ;   compound_name_arguments(Formula, Connective, [Left, Right]),
        truth_table(Alphabet, Left, A),
        truth_table(Alphabet, Right, B),
        connect(Connective, True, A, B, Table)
    ).

connect(and,     _,    A, B, Table) :- Table is A /\ B.
connect(xor,     _,    A, B, Table) :- Table is A xor B.
connect(or,      _,    A, B, Table) :- Table is A \/ B.
connect(implies, True, A, B, Table) :- Table is (True xor A) \/ B.
connect(iff,     True, A, B, Table) :- Table is True xor A xor B.

%!  conditional_tables(+Alphabet, +Formula, -Joint:integer, -Given:integer) is semidet.
%
%   The probability of Formula, conditional or not, is that of Joint divided by that of Given.

conditional_tables(Alphabet, Formula, Joint, Given) :-
    evidence(Formula, Event, Evidence),
    truth_table(Alphabet, Event, Table),
    truth_table(Alphabet, Evidence, Given),
    Joint is Table /\ Given.

%!  linear_form(+Width:integer, +Table:integer, -Form:list) is det.
%
%   The form of a Table over Width atoms. Split on the last atom X, a formula is
%   `Without + X * (With - Without)`.

linear_form(_, 0, Form) :-
    !,
    Form = [].
linear_form(0, _, Form) :-
    !,
    Form = [0-1].
linear_form(Width, Table, Form) :-
    Last is Width - 1,
    Bit is 1 << Last,
    With is Table >> Bit,
    Without is Table - (With << Bit),
    linear_form(Last, Without, WithoutForm),
    (   With =:= Without
    ->  Form = WithoutForm
    ;   linear_form(Last, With, WithForm),
        difference(WithoutForm, WithForm, Difference),
        add_multiple(WithoutForm, Bit, Difference, Form)
    ).

% difference(+Subtrahend, +Minuend, -Difference)
difference([], Form, Form).
difference([J-B|Bs], Minuend, Form) :-
    (   Minuend = [I-A|As],
        I < J
    ->  Form = [I-A|Rest],
        difference([J-B|Bs], As, Rest)
    ;   (   Minuend = [J-A|As]
        ->  C is A - B
        ;   As = Minuend,
            C is -B
        ),
        (   C =:= 0
        ->  Form = Rest
        ;   Form = [J-C|Rest]
        ),
        difference(Bs, As, Rest)
    ).

% Form is the first argument plus Factor times the atom of Bit, which is in neither.
add_multiple([Term|Terms], Bit, Factor, [Term|Form]) :-
    add_multiple(Terms, Bit, Factor, Form).
add_multiple([], Bit, Factor, Form) :-
    multiple(Factor, Bit, Form).

multiple([], _, []).
multiple([I-C|Terms], Bit, [J-C|Form]) :-
    J is I \/ Bit,
    multiple(Terms, Bit, Form).

%!  normal_form(+Atoms:list, +Formula, -Normal:atom) is semidet.
%
%   Normal spells the perfect disjunctive normal form of Formula: its quanta, in the order of their
%   indices, joined by `or`.

normal_form(Atoms, Formula, Normal) :-
    plain_table(Atoms, Formula, Table),
    Last is msb(Table \/ 1),
    findall(Quantum,
            ( between(0, Last, Index),
              getbit(Table, Index) =:= 1,
              findall(Literal, literal(Atoms, Index, Literal), Literals),
              joined(Literals, and, true, Quantum)
            ),
            Quanta),
    joined(Quanta, or, false, Disjunction),
    formula_text(Disjunction, Normal).

%!  conjunct_terms(+Atoms:list, +Formula, -Terms:list) is semidet.
%
%   The form of Formula, as `Coefficient * Conjunct` terms. The empty conjunct is `true`.
%
%       ?- conjunct_terms([a, b], implies(a, b), Terms).
%       Terms = [1*true, -1*a, 1*'a and b'].

conjunct_terms(Atoms, Formula, Terms) :-
    plain_table(Atoms, Formula, Table),
    length(Atoms, Width),
    linear_form(Width, Table, Form),
    findall(Coefficient*Text,
            ( member(Index-Coefficient, Form),
              findall(Atom, ( literal(Atoms, Index, Atom), atom(Atom) ), Chosen),
              joined(Chosen, and, true, Conjunct),
              formula_text(Conjunct, Text)
            ),
            Terms).

plain_table(Atoms, Formula, Table) :-
    (   Formula = given(_, _)
    ->  throw(error(pylearn(input(conditional_form)), _))
    ;   alphabet(Atoms, Alphabet),
        truth_table(Alphabet, Formula, Table)
    ).

literal(Atoms, Index, Literal) :-
    nth0(Bit, Atoms, Atom),
    (   getbit(Index, Bit) =:= 1
    ->  Literal = Atom
    ;   Literal = not(Atom)
    ).

joined([], _, Empty, Empty).
joined([First|Others], Connective, Empty, Formula) :-
    (   Others == []
    ->  Formula = First
    ;   compound_name_arguments(Formula, Connective, [First, Rest]),
        joined(Others, Connective, Empty, Rest)
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(conditional_form))) -->
    [ 'a conditional probability is a ratio, and has no such form. Leave out `given`.' ].
prolog:error_message(pylearn(limit(formula_width(Width, Most)))) -->
    [ 'the formula has ~d atoms, and the limit is ~d. Ask about a shorter one.'-[Width, Most] ].
