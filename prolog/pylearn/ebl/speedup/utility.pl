:- module(pylearn_ebl_speedup_utility,
          [ useful_plan/5               % +Module, +Learned, +HeldOut, -Plan, -Measured
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../runtime', [learned_attempt/3]).
:- use_module(copies, [table_candidates/2]).
:- use_module(export, [with_plan/5]).

/** <module> Keeping only what pays

Matching a rule costs time too. So each choice of rules, tables and clause order is compiled as it
would be written, and timed on goals that it was not learned from. Counting inferences would be
repeatable, but misjudges unification and tables.
*/

margin(1.1).                            % a change must be this much faster, to outweigh noise
max_tables_tried(12).
min_seconds(0.03).                      % of timing for one choice

%!  useful_plan(+Module, +Learned, +HeldOut:list, -Plan, -Measured) is multi.
%
%   Learned is `learned(Kind, RuleSets, Preferred)`. Each Plan is faster than the one before, by its
%   choice of the Preferred clause order, of tables, and of the leading rules of a set. Measured is
%   `measured(Hits, Before, After)`: how many HeldOut goals a rule answers, and the seconds that
%   they take without and with Plan.

useful_plan(Module, Learned, HeldOut, Plan, measured(Hits, Before, After)) :-
    Learned = learned(Kind, _, _),
    Trial = trial(Module, HeldOut),
    Bare = plan(Kind, [], changes([], [])),
    measure(Trial, Bare, inf, _, Before),
    findall(Change, ( HeldOut \== [], change(Module, Learned, Change) ), Changes),
    improvement(Changes, Trial, best(Bare, 0, Before), best(Plan, Hits, After)).

improvement(_, _, Best, Best).
improvement(Changes, Trial, Best0, Best) :-
    once(( append(_, [Change|Untried], Changes), pays(Trial, Change, Best0, Best1) )),
    improvement(Untried, Trial, Best1, Best).

% The fallback is chosen first, since the rules leave it few held-out goals to be judged on.
change(_, learned(_, _, [Ref|Refs]), order([Ref|Refs])).
change(Module, learned(kind(Goal, _, _), _, _), table(Predicate)) :-
    table_candidates(Module:Goal, Candidates),
    max_tables_tried(Max),
    limit(Max, member(Predicate, Candidates)).
change(_, learned(_, RuleSets, _), rules(Leading)) :-
    member(Rules, RuleSets),
    halves(Rules, Leading).

changed(order(Preferred), plan(Kind, Rules, changes(_, Tabled)),
        plan(Kind, Rules, changes(Preferred, Tabled))).
changed(table(Predicate), plan(Kind, Rules, changes(Preferred, Tabled)),
        plan(Kind, Rules, changes(Preferred, [Predicate|Tabled]))).
changed(rules(Rules), plan(Kind, _, Changes), plan(Kind, Rules, Changes)).

halves(Rules, Leading) :-
    length(Rules, Count),
    Count > 0,
    (   Leading = Rules
    ;   Half is Count // 2,
        length(Fewer, Half),
        append(Fewer, _, Rules),
        halves(Fewer, Leading)
    ).

pays(Trial, Change, best(Current, _, Fastest), best(Plan, Hits, Seconds)) :-
    changed(Change, Current, Plan),
    measure(Trial, Plan, Fastest, Hits, Seconds),
    margin(Margin),
    Seconds * Margin < Fastest.

% Fails if a first pass takes far longer than Fastest, or one goal far more inferences than any did.
measure(trial(Module, Goals), Plan, Fastest, Hits, Seconds) :-
    Plan = plan(kind(_, _, Cost), _, _),
    Limit is 10 * Cost + 10_000,
    with_plan(Module, Plan, Trial, General-Hit,
              ( first_pass(Trial, Goals, Limit, Fastest, First),
                fastest_pass(Trial, Goals, First, Seconds),
                aggregate_all(count, ( member(General, Goals), once(Trial:Hit) ), Hits)
              )).

first_pass(Trial, Goals, Limit, Fastest, Seconds) :-
    min_seconds(Slack),
    statistics(cputime, Start),
    forall(member(Goal, Goals),
           ( learned_attempt(ignore(Trial:learned_once(Goal)), Limit, true),
             since(Start, Spent),
             (Spent - Slack) / 2 < Fastest
           )),
    since(Start, Seconds).

fastest_pass(Trial, Goals, First, Seconds) :-
    min_seconds(Enough),
    (   First > 10 * Enough
    ->  Seconds = First
    ;   Passes is min(200, ceiling(Enough / max(First, 1.0e-6))),
        aggregate_all(min(Time), ( between(0, Passes, _), pass(Trial, Goals, Time) ), Seconds)
    ).

pass(Trial, Goals, Seconds) :-
    abolish_module_tables(Trial),
    statistics(cputime, Start),
    (   member(Goal, Goals),
        Trial:learned_once(Goal),
        fail
    ;   since(Start, Seconds)
    ).

since(Start, Seconds) :-
    statistics(cputime, Now),
    Seconds is Now - Start.
