:- module(pylearn_abn_statements,
          [ read_statements/4,          % +File, +Options, -Statements, -Patterns
            statement_text/2            % +Statement, -Text
          ]).
:- use_module('../engine/reading', [read_clauses/3]).
:- use_module(formula, [connectives/1, parse_formula/3, formula_text/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [list_to_set/2]).

/** <module> Network files

A network file holds `prob(Formula, P)`, `prob(Formula, Low, High)` and `pattern(Atoms)`. It is
read as data and never run. Decimals are read as the rationals that they spell.
*/

%!  read_statements(+File, +Options, -Statements:list, -Patterns:list) is det.
%
%   Statements holds `prob(Formula, Low, High, Line)` and Patterns lists of atoms, both in
%   the order of the file. Options are those of read_clauses/3.

read_statements(File, Options, Statements, Patterns) :-
    connectives(Operators),
    read_clauses(File, Clauses, [ops(Operators), exact(true)|Options]),
    entries(Clauses, File, Statements, Patterns).

entries([], _, [], []).
entries([clause(Term, Line)|Clauses], File, Statements0, Patterns0) :-
    Place = file(File, Line, _, _),
    (   nonvar(Term),
        entry(Term, Line, Place, Entry)
    ->  true
    ;   throw(error(pylearn(input(not_a_statement(Term))), Place))
    ),
    (   Entry = pattern(Atoms)
    ->  Statements0 = Statements,
        Patterns0 = [Atoms|Patterns]
    ;   Statements0 = [Entry|Statements],
        Patterns0 = Patterns
    ),
    entries(Clauses, File, Statements, Patterns).

entry(prob(Term, P), Line, Place, Entry) :-
    entry(prob(Term, P, P), Line, Place, Entry).
entry(prob(Term, Low0, High0), Line, Place, prob(Formula, Low, High, Line)) :-
    parse_formula(Term, Place, Formula),
    probability(Low0, Place, Low),
    probability(High0, Place, High),
    (   Low =< High
    ->  true
    ;   throw(error(pylearn(input(reversed_interval(Low, High))), Place))
    ).
entry(pattern(Terms), _, Place, pattern(Atoms)) :-
    is_list(Terms),
    maplist(pattern_atom(Place), Terms, Listed),
    list_to_set(Listed, Atoms).

pattern_atom(Place, Term, Atom) :-
    parse_formula(Term, Place, Atom),
    atom(Atom),
    \+ memberchk(Atom, [true, false]).

probability(Term, Place, P) :-
    (   exact_number(Term, P)
    ->  true
    ;   throw(error(pylearn(input(not_a_probability(Term))), Place))
    ),
    (   P >= 0,
        P =< 1
    ->  true
    ;   throw(error(pylearn(input(probability_range(P))), Place))
    ).

exact_number(Number, Number) :-
    rational(Number).
exact_number(Numerator/Denominator, Number) :-
    rational(Numerator),
    rational(Denominator),
    Denominator =\= 0,
    Number is Numerator rdiv Denominator.

%!  statement_text(+Statement, -Text:atom) is det.
%
%   Text is a clause that reads back as Statement.

statement_text(prob(Formula, Low, High, _), Text) :-
    formula_text(Formula, FormulaText),
    sort([Low, High], Bounds),
    maplist(probability_text, Bounds, BoundTexts),
    atomic_list_concat([FormulaText|BoundTexts], ', ', Arguments),
    atomic_list_concat(['prob(', Arguments, ').'], Text).

% A decimal if there is an exact one, and N/D otherwise.
probability_text(P, Text) :-
    rational(P, Numerator, Denominator),
    Most is msb(Denominator),
    (   between(0, Most, Digits),
        10^Digits mod Denominator =:= 0
    ->  format(atom(Text), "~*f", [Digits, P])
    ;   format(atom(Text), "~d/~d", [Numerator, Denominator])
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(not_a_statement(Term)))) -->
    shown(Term),
    [ ' is not a statement. A network holds only prob(Formula, P), prob(Formula, Low, High) ',
      'and pattern([Atom, ...]).'
    ].
prolog:error_message(pylearn(input(not_a_probability(Term)))) -->
    shown(Term),
    [ ' is not a probability. Write a decimal such as 0.25, or a fraction such as 1/4.' ].
prolog:error_message(pylearn(input(probability_range(P)))) -->
    { probability_text(P, Text) },
    [ 'the probability ~w is outside [0, 1]. Write 40% as 0.4.'-[Text] ].
prolog:error_message(pylearn(input(reversed_interval(Low, High)))) -->
    { maplist(probability_text, [Low, High], Texts) },
    [ 'the low bound ~w is above the high bound ~w. Put the smaller one first.'-Texts ].

shown(Term) -->
    { copy_term(Term, Shown),
      numbervars(Shown, 0, _, [singletons(true)])
    },
    [ '~W'-[Shown, [quoted(true), numbervars(true), spacing(next_argument), max_depth(10)]] ].
