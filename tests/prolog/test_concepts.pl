:- module(test_concepts, []).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../../prolog/pylearn/repl/concepts').

kind_of(square, polygon).
kind_of(triangle, polygon).
ordered(size, [small, medium, large]).

meal(Class, Place, Meal, Day, Cost, Example) :-
    Example =.. [Class, [place = Place, meal = Meal, day = Day, cost = Cost]].

allergy(Count, Examples) :-
    maplist(call,
            [ meal(pos, tonho, cafe, thursday, cheap), meal(neg, makro, lunch, thursday, dear),
              meal(pos, tonho, lunch, saturday, cheap), meal(neg, club, cafe, sunday, cheap),
              meal(neg, tonho, cafe, sunday, dear)
            ],
            All),
    length(Examples, Count),
    append(Examples, _, All).

space_after(Count, Space) :-
    allergy(Count, Examples),
    version_space([], Empty),
    foldl(version_space_add, Examples, Empty, Space).

% The first four rows of the restaurant table.
restaurant(Count, Examples) :-
    Names = [alternate, bar, fri_sat, hungry, patrons, price, raining, reservation, type, wait],
    findall(Example,
            ( member(Class-Values,
                     [ pos-[yes, no, no, yes, some, '$$$', no, yes, french, '0-10'],
                       neg-[yes, no, no, yes, full, $, no, no, thai, '30-60'],
                       pos-[no, yes, no, no, some, $, no, no, burger, '0-10'],
                       pos-[yes, no, yes, yes, full, $, yes, no, thai, '10-30']
                     ]),
              maplist(cell, Names, Values, Row),
              Example =.. [Class, Row]
            ),
            All),
    length(Examples, Count),
    append(Examples, _, All).

cell(Name, Value, Name = Value).

step_at(Row, Step, Hypothesis0, Hypothesis) :-
    restaurant(Row, Examples),
    current_best_step(Examples, Hypothesis0, Step, Hypothesis).

:- begin_tests(version_space).

test(allergy, all(Size == [16, 14, 3, 2, 1])) :-
    between(1, 5, Count),
    space_after(Count, Space),
    version_space_size(Space, Size).
test(general, all(G == [[place = tonho], [meal = cafe], [cost = cheap]])) :-
    space_after(2, Space),
    version_space_general(Space, G).
test(converges, S == [place = tonho, cost = cheap]) :-
    space_after(5, Space),
    version_space_converged(Space),
    version_space_specific(Space, S).
test(retract, Size == 2) :-
    space_after(5, Space0),
    version_space_retract(5, Space0, Space),
    version_space_size(Space, Size).
test(retract_twice, error(existence_error(example, 5))) :-
    space_after(5, Space0),
    foldl(version_space_retract, [5, 5], Space0, _).
test(classify, all(Verdict == [pos, unknown, neg])) :-
    space_after(3, Space),
    member(Row, [[place = tonho, cost = cheap], [place = tonho], [place = new]]),
    version_space_classify(Space, Row, Verdict).
test(suggest, Row == [place = tonho]) :-
    space_after(3, Space),
    version_space_suggest(Space, [[place = club], [place = tonho]], Row).
test(kinds_orders_and_numbers,
     S == [kind(shape, polygon), size >= medium, mass >= -0.5, mass =< 3]) :-
    version_space([ pos([shape = square, size = large, mass = 3]),
                    pos([shape = triangle, size = medium, mass = -0.5])
                  ], Space),
    version_space_specific(Space, S).
test(conflict, error(pylearn(no_solution(conflict(disjunction, [1, 2], 3))))) :-
    version_space([pos([age = 20]), pos([age = 60]), neg([age = 40])], _).
test(words_among_numbers, error(pylearn(input(mixed_attribute(age, old))))) :-
    version_space([pos([age = 20]), pos([age = old])], _).
test(not_an_example, error(domain_error(_, [age = 20]))) :-
    version_space([[age = 20]], _).

:- end_tests(version_space).

:- begin_tests(current_best).

test(the_lectures_path_is_legal,
     [H1, H2, H3, H4] == [ [[alternate = yes]],
                           [[alternate = yes, patrons = some]],
                           [[patrons = some]],
                           [[patrons = some], [patrons = full, fri_sat = yes]]
                         ]) :-
    step_at(1, add_disjunct([alternate = yes]), [], H1),
    step_at(2, add_condition([alternate = yes], patrons = some), H1, H2),
    step_at(3, drop_condition([alternate = yes, patrons = some], alternate = yes), H2, H3),
    step_at(4, add_disjunct([patrons = full, fri_sat = yes]), H3, H4).
test(a_step_must_agree_with_earlier_examples, fail) :-
    step_at(4, add_disjunct([patrons = full]), [[patrons = some]], _).
test(a_step_needs_a_mistake, fail) :-
    step_at(3, add_disjunct([type = burger]), [[patrons = some]], _).
test(widening_must_widen, fail) :-
    current_best_step([neg([age = 2])], [[age >= 1]], widen([age >= 1], age >= 1, age >= 3), _).
test(its_own_steps_are_legal, forall(member(H0, [[[]], [[patrons = some]], [[price = $]]]))) :-
    restaurant(4, Examples),
    current_best_revise(Examples, H0, Steps, H1),
    Steps \== [],
    (   concept_mistakes(Examples, H1, [], [])
    ->  current_best_step(Examples, H0, Steps, H1)
    ;   concept_mistakes(Examples, H1, [_], [])
    ).
test(mistakes, FalsePositives-FalseNegatives == [2]-[3]) :-
    restaurant(4, Examples),
    concept_mistakes(Examples, [[alternate = yes]], FalsePositives, FalseNegatives).
test(contradiction, error(pylearn(no_solution(conflict(contradiction, [1], 2))))) :-
    current_best_revise([pos([a = x]), neg([a = x])], [[a = x]], _, _).
test(unfit_test, error(pylearn(input(unfit_test(a > 1))))) :-
    concept_mistakes([pos([a = x])], [[a > 1]], _, _).
test(rules, H == [[shape = square, mass > 2]]) :-
    rules_hypothesis([pos([shape = square, mass = 1])], heavy, H).

:- end_tests(current_best).

predict(Row, heavy) :-
    memberchk(shape = square, Row),
    memberchk(mass = Mass, Row),
    Mass > 2.
