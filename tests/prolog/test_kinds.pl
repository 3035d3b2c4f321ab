:- module(test_kinds, []).
:- use_module(library(plunit)).
:- use_module('../../prolog/pylearn/kinds').

shapes(Hierarchy) :-
    hierarchy([ kind_of(square, rectangle), kind_of(square, rhombus), kind_of(tile, rectangle),
                kind_of(tile, rhombus), kind_of(rectangle, polygon), kind_of(rhombus, polygon)
              ], Hierarchy).

kind_of(Digit, digit) :-
    between(0, 1, Digit).
kind_of(digit, symbol).

:- begin_tests(kinds).

test(parents_and_children, Parents-Children == [rectangle, rhombus]-[square, tile]) :-
    shapes(Shapes),
    parents(Shapes, square, Parents),
    children(Shapes, rhombus, Children).

test(ancestors_come_once, Ancestors == [polygon, rectangle, rhombus, square]) :-
    shapes(Shapes),
    ancestors(Shapes, square, Ancestors).

test(descendants, Descendants == [rectangle, square, tile]) :-
    shapes(Shapes),
    descendants(Shapes, rectangle, Descendants).

test(unknown_kind_stands_alone, Ancestors == [blob]) :-
    shapes(Shapes),
    ancestors(Shapes, blob, Ancestors).

test(kind_of_goes_up, all(Kind == [square, polygon])) :-
    shapes(Shapes),
    member(Kind, [square, tile, polygon]),
    is_kind_of(Shapes, square, Kind).

test(extremes, Specific-General == [blob, square]-[blob, polygon]) :-
    shapes(Shapes),
    most_specific(Shapes, [polygon, square, blob, rhombus], Specific),
    most_general(Shapes, [polygon, square, blob, rhombus], General).

test(nearest_common_ancestors, all(Nearest == [[rectangle, rhombus], [rhombus], []])) :-
    shapes(Shapes),
    member(Other, [tile, rhombus, blob]),
    nearest_common_ancestors(Shapes, [square, Other], Nearest).

test(rules_give_links, Links == [kind_of(0, digit), kind_of(1, digit), kind_of(digit, symbol)]) :-
    module_links(test_kinds, Links).

test(own_parent, error(pylearn(input(kind_cycle([a, a]))))) :-
    hierarchy([kind_of(a, a)], _).

test(cycle_is_placed_at_its_last_link, throws(error(_, file('f.pl', 7, _, _)))) :-
    file_hierarchy('f.pl',
                   [ clause(kind_of(a, b), 2), clause(kind_of(b, a), 7), clause(kind_of(c, a), 9) ],
                   _).

test(variable, error(pylearn(input(open_kind(_))))) :-
    hierarchy([kind_of(_, thing)], _).

:- end_tests(kinds).
