:- module(pylearn_ebl_speedup_utility,
          [ useful_plan/6,              % +Module, +Kind, +Rules, +HeldOut, -Plan, -Measured
            inferences/2                % :Goal, -Count
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../runtime', [learned_attempt/3]).
:- use_module(export, [plan_terms/4, write_program/2]).
:- use_module(memo, [memo_candidates/2]).

/** <module> Keeping only what pays

Matching a rule costs time too. So each choice of rules and tables is compiled as it would be
written, and timed on goals that it was not learned from. Counting inferences would be repeatable,
but misjudges unification and tables.
*/

:- meta_predicate inferences(0, -).

margin(1.2).                            % a change must be this much faster, to outweigh noise
max_tables_tried(12).
min_seconds(0.03).                      % of timing for one choice

%!  useful_plan(+Module, +Kind, +Rules:list, +HeldOut:list, -Plan, -Measured) is det.
%
%   Plan has the fastest choice found of the leading Rules and of tables. Measured is
%   `measured(Hits, Before, After)`: how many of the HeldOut goals a rule answers, and the seconds
%   that they all take without and with Plan.

useful_plan(Module, Kind, Rules, HeldOut, Plan, measured(Hits, Before, After)) :-
    inferences(forall(member(Goal, HeldOut), ignore(Module:Goal)), Inferences),
    length(HeldOut, Count),
    Budget is 5 * Inferences + 1000 * Count,
    Trial = trial(Module, HeldOut, Budget),
    Bare = plan(Kind, [], []),
    measure(Trial, Bare, _, Before),
    findall(Leading, halves(Rules, Leading), Choices),
    foldl(try_rules(Trial), Choices, best(Bare, 0, Before), Best),
    Kind = kind(General, _, _),
    memo_candidates(Module:General, Candidates),
    max_tables_tried(Max),
    findall(Candidate, limit(Max, member(Candidate, Candidates)), Tried),
    foldl(try_table(Trial), Tried, Best, best(Plan, Hits, After)).

halves(Rules, Leading) :-
    length(Rules, Count),
    Count > 0,
    (   Leading = Rules
    ;   Half is Count // 2,
        length(Fewer, Half),
        append(Fewer, _, Rules),
        halves(Fewer, Leading)
    ).

try_rules(Trial, Rules, Best0, Best) :-
    Best0 = best(plan(Kind, _, Tabled), _, _),
    try(Trial, plan(Kind, Rules, Tabled), Best0, Best).

% A table may make the rules needless.
try_table(Trial, Predicate, Best0, Best) :-
    Best0 = best(plan(Kind, Rules, Tabled), _, _),
    try(Trial, plan(Kind, [], [Predicate|Tabled]), Best0, Best1),
    (   Rules == []
    ->  Best = Best1
    ;   try(Trial, plan(Kind, Rules, [Predicate|Tabled]), Best1, Best)
    ).

try(Trial, Plan, Best0, Best) :-
    Best0 = best(_, _, Fastest),
    margin(Margin),
    (   measure(Trial, Plan, Hits, Seconds),
        Seconds * Margin < Fastest
    ->  Best = best(Plan, Hits, Seconds)
    ;   Best = Best0
    ).

% Fails if Plan takes far more inferences than the theory.
measure(trial(Module, Goals, Budget), Plan, Hits, Seconds) :-
    plan_terms(Module, [Plan], [General-Hit], Terms),
    with_output_to(string(Text), write_program(current_output, Terms)),
    gensym(pylearn_trial_, Trial),
    set_module(Trial:base(Module)),
    setup_call_cleanup(open_string(Text, Stream),
                       ( load_files(Trial:Trial, [stream(Stream)]),
                         learned_attempt(pass(Trial, Goals, _), Budget, true),
                         aggregate_all(count, ( member(General, Goals), once(Trial:Hit) ), Hits),
                         fastest_pass(Trial, Goals, Seconds)
                       ),
                       ( close(Stream), abolish_module_tables(Trial), unload_file(Trial) )).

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
