:- module(pylearn_repl_concepts,
          [ version_space/2,            % :Examples, -Space
            version_space_add/3,        % +Example, +Space0, -Space
            version_space_retract/3,    % +Number, +Space0, -Space
            version_space_specific/2,   % +Space, -Tests
            version_space_general/2,    % +Space, -Tests
            version_space_size/2,       % +Space, -Count
            version_space_converged/1,  % +Space
            version_space_classify/3,   % +Space, +Row, -Verdict
            version_space_suggest/3,    % +Space, +Rows, -Row
            concept_mistakes/4,         % :Examples, +Hypothesis, -FalsePositives, -FalseNegatives
            current_best_revise/4,      % :Examples, +Hypothesis0, -Steps, -Hypothesis
            current_best_step/4,        % :Examples, +Hypothesis0, +Step, -Hypothesis
            rules_hypothesis/3          % :Examples, +Positive, -Hypothesis
          ]).
:- reexport('../subsumption', except([clause_literals/3])).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(error), [domain_error/2, existence_error/2, must_be/2]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- autoload('../concepts/bitsets', [bitset_member/2, positions_bitset/2]).
:- autoload('../concepts/boundary', [converged/2, general_member/3, member_count/3]).
:- autoload('../concepts/conflict', [conflict_text/4, first_conflict/4]).
:- autoload('../concepts/hypothesis', [hypothesis/3, mistakes/3, take_step/4]).
:- autoload('../concepts/language', [language/3]).
:- autoload('../concepts/program', [program_concept/4]).
:- autoload('../concepts/revision', [revise_next/5]).
:- autoload('../concepts/space', [absorb/4, empty_space/2, near_misses/2, votes/5]).
:- autoload('../concepts/suggestion', [suggestion/4]).
:- autoload('../concepts/table',
            [add_rows/3, empty_table/2, equal_rows/3, table_language/2, table_length/2]).
:- autoload('../tables/background', [declarations/2]).

:- meta_predicate
    version_space(:, -),
    concept_mistakes(:, +, -, -),
    current_best_revise(:, +, -, -),
    current_best_step(:, +, +, -),
    rules_hypothesis(:, +, -).

/** <module> Concept learning at the toplevel

An example is `pos(Row)` or `neg(Row)`, where Row is a list of `Name = Value` that leaves missing
values out. Examples are numbered from 1. The calling module may define kind_of/2 and ordered/2.

A conjunction is a list of tests such as `colour = red`, `kind(shape, polygon)`, `age >= 45` or
`\+ size = large`. A hypothesis is a list of conjunctions.
*/

%!  version_space(:Examples:list, -Space) is det.
%!  version_space_add(+Example, +Space0, -Space) is det.
%
%   Space holds every conjunction that fits Examples, or that fits Space0's and one more.
%
%   @error pylearn(no_solution(conflict(Cause, Positives, Negative))) if none fits.

version_space(Module:Examples, Space) :-
    module_table(Module, Table),
    empty_space(Table, Empty),
    add_examples(Examples, Empty, Space).

version_space_add(Example, Space0, Space) :-
    add_examples([Example], Space0, Space).

add_examples(Examples, space(Table0, S, Positives0, Negatives0), Space) :-
    appended(Examples, Table0, examples(Table, Positives, Negatives)),
    Space0 = space(Table, S, Positives0, Negatives0),
    (   absorb(Positives, Negatives, Space0, Learned)
    ->  Space = Learned
    ;   first_conflict(Positives, Negatives, Space0, conflict(Cause, _, Rows, Negative)),
        conflict(Cause, Rows, Negative)
    ).

conflict(Cause, Positions, Position) :-
    maplist(succ, [Position|Positions], [Negative|Positives]),
    throw(error(pylearn(no_solution(conflict(Cause, Positives, Negative))), _)).

module_table(Module, Table) :-
    declarations(Module, [Kinds, Orders, _]),
    findall(kind_of(Child, Parent), member([Child, Parent], Kinds), Links),
    findall(ordered(Name, Values), member([Name, Values], Orders), Ordered),
    language(Links, Ordered, Language),
    empty_table(Language, Table).

% The sets hold only the new examples.
appended(Examples, Table0, examples(Table, Positives, Negatives)) :-
    must_be(list(ground), Examples),
    maplist(example_row, Examples, Rows),
    add_rows(Rows, Table0, Table),
    table_length(Table0, Offset),
    maplist(rows_like(Examples, Offset), [pos(_), neg(_)], [Positives, Negatives]).

example_row(Example, Row) :-
    (   memberchk(Example, [pos(Row), neg(Row)])
    ->  true
    ;   domain_error('pos(Row) or neg(Row)', Example)
    ).

rows_like(Examples, Offset, Pattern, Rows) :-
    findall(Position, nth0(Position, Examples, Pattern), Positions),
    positions_bitset(Positions, Set),
    Rows is Set << Offset.

%!  version_space_retract(+Number, +Space0, -Space) is det.
%
%   Space is Space0 without the example of that Number. The others keep theirs.

version_space_retract(Number, space(Table, _, Positives0, Negatives0), Space) :-
    must_be(positive_integer, Number),
    (   getbit(Positives0 \/ Negatives0, Number - 1) =:= 1
    ->  Positives is Positives0 /\ \(1 << (Number - 1)),
        Negatives is Negatives0 /\ \(1 << (Number - 1)),
        empty_space(Table, Empty),
        absorb(Positives, Negatives, Empty, Space)
    ;   existence_error(example, Number)
    ).

%!  version_space_specific(+Space, -Tests:list) is semidet.
%!  version_space_general(+Space, -Tests:list) is nondet.
%
%   Tests is S, which there is once an example is positive; or, one by one, each member of G.

version_space_specific(space(_, S, _, _), S) :-
    S \== none.

version_space_general(Space, Tests) :-
    near_misses(Space, Misses),
    general_member(Space, Misses, Tests).

%!  version_space_size(+Space, -Count) is det.
%!  version_space_converged(+Space) is semidet.
%
%   Space has Count members, `infinite` or `uncounted`; it has just one.

version_space_size(Space, Count) :-
    near_misses(Space, Misses),
    member_count(Space, Misses, Count).

version_space_converged(Space) :-
    version_space_specific(Space, S),
    near_misses(Space, Misses),
    converged(S, Misses).

%!  version_space_classify(+Space, +Row:list, -Verdict) is det.
%
%   Verdict is `pos` or `neg` if all members agree, and otherwise `unknown`.

version_space_classify(Space, Row, Verdict) :-
    pool(Space, [Row], Pool),
    near_misses(Space, Misses),
    Space = space(_, S, _, _),
    votes(S, Misses, Pool, Positive, Negative),
    memberchk(Positive-Negative-Found, [1-0-pos, 0-1-neg, 0-0-unknown]),
    Verdict = Found.

%!  version_space_suggest(+Space, +Rows:list, -Row) is semidet.
%
%   Row is the one of Rows whose label would say most. Fails if Space decides them all.

version_space_suggest(Space, Rows, Row) :-
    pool(Space, Rows, Pool),
    near_misses(Space, Misses),
    suggestion(Space, Misses, Pool, Position),
    nth0(Position, Rows, Row).

pool(space(Table, _, _, _), Rows, Pool) :-
    must_be(list, Rows),
    table_language(Table, Language),
    empty_table(Language, Empty),
    add_rows(Rows, Empty, Pool).

%!  concept_mistakes(:Examples:list, +Hypothesis, -FalsePositives, -FalseNegatives) is det.
%
%   The numbers of the examples that Hypothesis gets wrong.

concept_mistakes(Listed, Conjunctions, FalsePositives, FalseNegatives) :-
    search(Listed, Conjunctions, Examples, Hypothesis),
    mistakes(Examples, Hypothesis, Wrong),
    Examples = examples(_, Positives, Negatives),
    maplist(numbers_within(Wrong), [Negatives, Positives], [FalsePositives, FalseNegatives]).

numbers_within(Rows, Class, Numbers) :-
    Both is Rows /\ Class,
    findall(Number, ( bitset_member(Both, Position), succ(Position, Number) ), Numbers).

search(Module:Listed, Conjunctions, Examples, Hypothesis) :-
    must_be(list(list(ground)), Conjunctions),
    module_table(Module, Empty),
    appended(Listed, Empty, Examples),
    arg(1, Examples, Table),
    hypothesis(Table, Conjunctions, Hypothesis).

%!  current_best_revise(:Examples:list, +Hypothesis0, -Steps:list, -Hypothesis) is det.
%
%   Steps put right the first of Examples that Hypothesis0 gets wrong, and spoil none that it gets
%   right. They are `[]` if it gets none wrong.
%
%       ?- current_best_revise([pos([size = big]), neg([size = small])], [[]], Steps, H).
%       Steps = [add_condition([], size = big)], H = [[size = big]].
%
%   @error pylearn(no_solution(conflict(contradiction, [Positive], Negative)))

current_best_revise(Listed, Conjunctions0, Steps, Conjunctions) :-
    search(Listed, Conjunctions0, Examples, Hypothesis0),
    mistakes(Examples, Hypothesis0, Wrong),
    Search0 = search(Hypothesis0, Wrong),
    (   revise_next(conservative, Examples, Search0, Revision, search(Hypothesis, _))
    ->  memberchk(Revision-Taken, [revised(_, Taken)-Taken, finished-[]]),
        Steps = Taken,
        pairs_keys(Hypothesis, Conjunctions)
    ;   Examples = examples(Table, Positives, Negatives),
        Position is lsb(Wrong),
        equal_rows(Table, Position, Equal),
        Positive is lsb(Equal /\ Positives),
        Negative is lsb(Equal /\ Negatives),
        conflict(contradiction, [Positive], Negative)
    ).

%!  current_best_step(:Examples:list, +Hypothesis0, +Step, -Hypothesis) is semidet.
%
%   Step is a legal move: Hypothesis0 gets one of Examples wrong, and Step turns it into Hypothesis,
%   which gets them all right. Step may also be a list of steps.

current_best_step(Listed, Conjunctions0, Step, Conjunctions) :-
    must_be(ground, Step),
    search(Listed, Conjunctions0, Examples, Hypothesis0),
    \+ mistakes(Examples, Hypothesis0, 0),
    (   is_list(Step)
    ->  Steps = Step
    ;   Steps = [Step]
    ),
    arg(1, Examples, Table),
    foldl(take_step(Table), Steps, Hypothesis0, Hypothesis),
    mistakes(Examples, Hypothesis, 0),
    pairs_keys(Hypothesis, Conjunctions).

%!  rules_hypothesis(:Examples:list, +Positive:atom, -Hypothesis) is det.
%
%   Hypothesis says when the calling module's predict/2 answers Positive. Examples show which
%   attributes there are.

rules_hypothesis(Module:Listed, Positive, Conjunctions) :-
    search(Module:Listed, [], examples(Table, _, _), _),
    program_concept(Module, Table, [Positive], Conjunctions).

:- multifile user:portray/1, prolog:error_message//1, pylearn_help:topic/3.

user:portray(Space) :-
    subsumes_term(space(table(language(_, _), _, _, _), _, _, _), Space),
    Space = space(_, _, Positives, Negatives),
    Count is popcount(Positives \/ Negatives),
    format('<version space of ~D examples>', [Count]).

prolog:error_message(pylearn(no_solution(conflict(Cause, Positives, Negative)))) -->
    { conflict_text(Cause, Positives, Negative, Text) },
    [ '~w'-[Text] ].

pylearn_help:topic(concepts, Usage, Summary) :-
    topic(Usage, Summary).

topic('version_space(Examples, Space)', 'every conjunction that fits pos(Row) and neg(Row)').
topic('version_space_add(Example, Space0, Space)', 'learn from one more example').
topic('version_space_retract(Number, Space0, Space)', 'take an example back').
topic('version_space_specific(Space, Tests)', 'the boundary S').
topic('version_space_general(Space, Tests)', 'each member of the boundary G').
topic('version_space_size(Space, Count)', 'how many members there are').
topic('version_space_converged(Space)', 'one member is left').
topic('version_space_classify(Space, Row, Verdict)', 'pos, neg or unknown').
topic('version_space_suggest(Space, Rows, Row)', 'the best row to label next').
topic('concept_mistakes(Examples, H, FalsePos, FalseNeg)', 'what a hypothesis gets wrong').
topic('current_best_revise(Examples, H0, Steps, H)', 'put its first mistake right').
topic('current_best_step(Examples, H0, Step, H)', 'take a step of your own, if it is legal').
topic('rules_hypothesis(Examples, Positive, H)', 'your predict/2 as a hypothesis').
topic('theta_subsumes(General, Specific)', 'one clause subsumes the other').
topic('theta_equivalent(Clause1, Clause2)', 'each subsumes the other').
topic('subsumes_relative(General, Specific)', 'the same, given the loaded program').
topic('clause_lgg(Clause1, Clause2, Lgg)', 'their least general generalisation').
topic('relative_lgg(Facts, Example1, Example2, Lgg)', 'the same, relative to ground facts').
topic('clause_reduction(Clause, Reduced)', 'drop redundant literals').
topic('most_general_clauses(Clauses, General)', 'drop subsumed clauses').
