:- module(pylearn_ebl_speedup_utility,
          [ useful_plan/5,              % +Module, +Learned, +HeldOut, -Plan, -Measured
            inferences/2                % :Goal, -Count
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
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

:- meta_predicate inferences(0, -).

margin(1.2).                            % a change must be this much faster, to outweigh noise
max_tables_tried(12).
min_seconds(0.03).                      % of timing for one choice

%!  useful_plan(+Module, +Learned, +HeldOut:list, -Plan, -Measured) is det.
%
%   Learned is a plan with all the rules and no tables. Plan has the fastest choice found of its
%   clause order, of tables and of its leading rules. Measured is `measured(Hits, Before, After)`:
%   how many HeldOut goals a rule answers, and the seconds that they take without and with Plan.

useful_plan(Module, plan(Kind, Rules, changes(Preferred, [])), HeldOut, Plan,
            measured(Hits, Before, After)) :-
    inferences(forall(member(Goal, HeldOut), ignore(Module:Goal)), Inferences),
    length(HeldOut, Count),
    Budget is 5 * Inferences + 1000 * Count,
    Trial = trial(Module, HeldOut, Budget),
    Bare = plan(Kind, [], changes([], [])),
    measure(Trial, Bare, _, Before),
    findall(Change, ( Count > 0, change(Module, Kind, Rules, Preferred, Change) ), Changes),
    foldl(try(Trial), Changes, best(Bare, 0, Before), best(Plan, Hits, After)).

% The fallback is chosen first, since the rules leave it few held-out goals to be judged on.
change(_, _, _, [Ref|Refs], order([Ref|Refs])).
change(Module, kind(Goal, _, _), _, _, table(Predicate)) :-
    table_candidates(Module:Goal, Candidates),
    max_tables_tried(Max),
    limit(Max, member(Predicate, Candidates)).
change(_, _, Rules, _, rules(Leading)) :-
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

try(Trial, Change, Best0, Best) :-
    Best0 = best(Current, _, Fastest),
    changed(Change, Current, Plan),
    margin(Margin),
    (   measure(Trial, Plan, Hits, Seconds),
        Seconds * Margin < Fastest
    ->  Best = best(Plan, Hits, Seconds)
    ;   Best = Best0
    ).

% Fails if Plan takes far more inferences than the theory.
measure(trial(Module, Goals, Budget), Plan, Hits, Seconds) :-
    with_plan(Module, Plan, Trial, General-Hit,
              ( learned_attempt(pass(Trial, Goals, _), Budget, true),
                aggregate_all(count, ( member(General, Goals), once(Trial:Hit) ), Hits),
                fastest_pass(Trial, Goals, Seconds)
              )).

fastest_pass(Trial, Goals, Seconds) :-
    pass(Trial, Goals, First),
    min_seconds(Enough),
    Passes is min(200, floor(Enough / max(First, 1.0e-6))),
    aggregate_all(min(Time), ( Time = First ; between(1, Passes, _), pass(Trial, Goals, Time) ),
                  Seconds).

pass(Trial, Goals, Seconds) :-
    abolish_module_tables(Trial),
    statistics(cputime, Start),
    (   member(Goal, Goals),
        Trial:learned_once(Goal),
        fail
    ;   statistics(cputime, End)
    ),
    Seconds is End - Start.

%!  inferences(:Goal, -Count:integer) is det.
%
%   The inferences that Goal takes to succeed or fail. Binds nothing.

inferences(Goal, Count) :-
    statistics(inferences, Start),
    \+ \+ ignore(Goal),
    statistics(inferences, End),
    Count is End - Start.
