:- module(pylearn_repl_abn,
          [ formula_normal_form/2,      % +Text, -Normal
            formula_linear_form/2,      % +Text, -Terms
            quanta_conjuncts/2,         % ?Quanta, ?Conjuncts
            network_consistent/1,       % +File
            network_probability/4       % +File, +Text, -Low, -High
          ]).
:- use_module('../abn/formula', [read_formula/2, formula_atoms/2]).
:- use_module('../abn/quanta', [normal_form/3, conjunct_terms/3]).
:- use_module('../abn/statements', [read_statements/4]).
:- use_module('../abn/transforms', [transform/3]).
:- use_module('../abn/worlds', [consistent/1, bounds/4]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(error), [must_be/2]).

/** <module> Algebraic Bayesian networks at the toplevel

Formulas are given as text, such as "a implies b", so that no operator is added to the user's
program. Probabilities come back as rationals.
*/

%!  formula_normal_form(+Text, -Normal:atom) is det.
%
%   Normal spells the perfect disjunctive normal form of the formula in Text.
%
%       ?- formula_normal_form("a xor b", Normal).
%       Normal = 'a and not b or not a and b'.

formula_normal_form(Text, Normal) :-
    typed_formula(Text, Formula, Atoms),
    normal_form(Atoms, Formula, Normal).

%!  formula_linear_form(+Text, -Terms:list) is det.
%
%   The formula's probability is the sum of Terms, each `Coefficient * Conjunct`.

formula_linear_form(Text, Terms) :-
    typed_formula(Text, Formula, Atoms),
    conjunct_terms(Atoms, Formula, Terms).

typed_formula(Text, Formula, Atoms) :-
    read_formula(Text, Formula),
    formula_atoms(Formula, Atoms).

%!  quanta_conjuncts(+Quanta:list(number), -Conjuncts:list(rational)) is det.
%!  quanta_conjuncts(-Quanta:list(rational), +Conjuncts:list(number)) is det.
%
%   The J transform, and its inverse I. Bit N of an index stands for atom N.

quanta_conjuncts(Quanta, Conjuncts) :-
    (   ground(Quanta)
    ->  exact_transform(j, Quanta, Conjuncts)
    ;   exact_transform(i, Conjuncts, Quanta)
    ).

exact_transform(Matrix, Numbers, Image) :-
    must_be(list, Numbers),
    maplist(exact, Numbers, Vector),
    transform(Matrix, Vector, Image).

exact(Number, Rational) :-
    (   Number = Numerator/Denominator
    ->  Rational is rationalize(Numerator) rdiv rationalize(Denominator)
    ;   Rational is rationalize(Number)
    ).

%!  network_consistent(+File) is semidet.
%
%   Some distribution meets the statements in File, which has at most six atoms.

network_consistent(File) :-
    read_statements(File, [], Statements, _),
    consistent(Statements).

%!  network_probability(+File, +Text, -Low:rational, -High:rational) is semidet.
%
%   The tightest bounds on the formula in Text. Fails if the statements in File conflict, or the
%   evidence is impossible.
%
%       ?- network_probability('kb/access.pl', "x1 given x0", Low, High).
%       Low = 1r3, High = 1.

network_probability(File, Text, Low, High) :-
    read_statements(File, [], Statements, _),
    read_formula(Text, Formula),
    bounds(Statements, Formula, Low, High).

:- multifile pylearn_help:topic/3.

pylearn_help:topic(abn, 'formula_normal_form("a or b", N)', 'its perfect disjunctive normal form').
pylearn_help:topic(abn, 'formula_linear_form("a or b", T)', 'its probability in conjuncts').
pylearn_help:topic(abn, 'quanta_conjuncts(Qs, Cs)', 'the J and I transforms').
pylearn_help:topic(abn, 'network_consistent(File)', 'the statements can all hold').
pylearn_help:topic(abn, 'network_probability(File, "b given a", L, H)', 'the tightest bounds').
