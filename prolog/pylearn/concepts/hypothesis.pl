:- module(pylearn_concepts_hypothesis,
          [ hypothesis/3,               % +Table, +Conjunctions, -Hypothesis
            hypothesis_cover/2,         % +Hypothesis, -Rows
            shared_rows/2,              % +Hypothesis, -Rows
            hypothesis_size/2,          % +Hypothesis, -Size
            mistakes/3,                 % +Examples, +Hypothesis, -Rows
            replacement/5,              % ?Direction, +Tests, +Old, +New, ?Step
            take_step/4,                % +Table, +Step, +Hypothesis0, -Hypothesis
            take_step/5                 % +Table, +Step, +Hypothesis0, -Hypothesis, -Made
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, append/3, selectchk/3]).
:- use_module(language, [bound/2, conjoin/4, implies/3]).
:- use_module(table, [cover/3, table_language/2]).
:- set_prolog_flag(optimise, true).

/** <module> Disjunctive hypotheses, and the steps that change them

A hypothesis is a list of disjuncts `Tests-Cover`: a conjunction, and the rows that it covers.
Examples is `examples(Table, Positives, Negatives)`, with two sets of Table's rows.

In a step, Tests is the disjunct as it was before, and Old and New are single tests.

  | Generalising                 | Specialising                               |
  | `add_disjunct(Tests)`        | `drop_disjunct(Tests)`, `backtrack(Tests)` |
  | `drop_condition(Tests, Old)` | `add_condition(Tests, New)`                |
  | `climb(Tests, Old, New)`     | `descend(Tests, Old, New)`                 |
  | `widen(Tests, Old, New)`     | `narrow(Tests, Old, New)`                  |
*/

%!  hypothesis(+Table, +Conjunctions:list(list), -Hypothesis) is det.

hypothesis(Table, Conjunctions, Hypothesis) :-
    maplist(disjunct(Table), Conjunctions, Hypothesis).

disjunct(Table, Tests, Tests-Cover) :-
    cover(Table, Tests, Cover).

%!  hypothesis_cover(+Hypothesis, -Rows) is det.
%!  shared_rows(+Hypothesis, -Rows) is det.
%
%   The rows that at least one disjunct covers, or at least two.

hypothesis_cover(Hypothesis, Rows) :-
    foldl(add_cover, Hypothesis, 0, Rows).

add_cover(_-Cover, Rows0, Rows) :-
    Rows is Rows0 \/ Cover.

shared_rows(Hypothesis, Rows) :-
    foldl(add_shared, Hypothesis, 0-0, _-Rows).

add_shared(_-Cover, Once0-Twice0, Once-Twice) :-
    Once is Once0 \/ Cover,
    Twice is Twice0 \/ (Once0 /\ Cover).

%!  hypothesis_size(+Hypothesis, -Size) is det.
%
%   The number of disjuncts plus the number of tests.

hypothesis_size(Hypothesis, Size) :-
    foldl(add_size, Hypothesis, 0, Size).

add_size(Tests-_, Size0, Size) :-
    length(Tests, Length),
    Size is Size0 + Length + 1.

%!  mistakes(+Examples, +Hypothesis, -Rows) is det.
%
%   The false negatives and the false positives.

mistakes(examples(_, Positives, Negatives), Hypothesis, Rows) :-
    hypothesis_cover(Hypothesis, Covered),
    Rows is (Positives /\ \Covered) \/ (Negatives /\ Covered).

%!  replacement(?Direction, +Tests, +Old, +New, ?Step) is nondet.
%
%   Step puts New in the place of Old, which makes Tests `wider` or `narrower`.

replacement(Direction, Tests, Old, New, Step) :-
    (   bound(Old, _)
    ->  interval_step(Direction, Tests, Old, New, Step)
    ;   hierarchy_step(Direction, Tests, Old, New, Step)
    ).

interval_step(wider, Tests, Old, New, widen(Tests, Old, New)).
interval_step(narrower, Tests, Old, New, narrow(Tests, Old, New)).

hierarchy_step(wider, Tests, Old, kind(Name, Kind), climb(Tests, Old, kind(Name, Kind))).
hierarchy_step(narrower, Tests, kind(Name, Kind), New, descend(Tests, kind(Name, Kind), New)).

%!  take_step(+Table, +Step, +Hypothesis0, -Hypothesis) is semidet.
%!  take_step(+Table, +Step, +Hypothesis0, -Hypothesis, -Made:list) is semidet.
%
%   Made holds the disjunct that Step made, if any. Fails if Step does not apply to Hypothesis0.

take_step(Table, Step, Hypothesis0, Hypothesis) :-
    take_step(Table, Step, Hypothesis0, Hypothesis, _).

take_step(Table, add_disjunct(Tests), Hypothesis0, Hypothesis, Made) :-
    !,
    hypothesis(Table, [Tests], Made),
    append(Hypothesis0, Made, Hypothesis).
take_step(Table, Step, Hypothesis0, Hypothesis, Made) :-
    table_language(Table, Language),
    once(outcome(Step, Language, Conjunctions)),
    arg(1, Step, Tests),
    once(append(Before, [Tests-_|After], Hypothesis0)),
    hypothesis(Table, Conjunctions, Made),
    append([Before, Made, After], Hypothesis).

outcome(drop_disjunct(_), _, []).
outcome(backtrack(_), _, []).
outcome(drop_condition(Tests, Old), _, [Fewer]) :-
    selectchk(Old, Tests, Fewer).
outcome(add_condition(Tests, New), Language, [More]) :-
    conjoin(Language, New, Tests, More).
outcome(Step, Language, [Changed]) :-
    Step =.. [_, Tests, Old, New],
    replacement(Direction, Tests, Old, New, Step),
    (   Direction == wider
    ->  implies(Language, Old, New)
    ;   implies(Language, New, Old)
    ),
    selectchk(Old, Tests, Others),
    conjoin(Language, New, Others, Changed).
