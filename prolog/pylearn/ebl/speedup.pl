:- module(pylearn_ebl_speedup,
          [ speed_up/5                  % +Module, +Goals, +Listed, -Text, -Reports
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(criterion, [criterion/3]).
:- use_module(generalise, [general_goal/3]).
:- use_module(speedup/export, [program_text/4]).
:- use_module(speedup/macros, [macro_rules/4]).
:- use_module(speedup/utility, [inferences/2, useful_plan/6]).
:- use_module(traits, [forget_analysis/0, has_trait/2]).

/** <module> Speed-up learning

Sample goals of one kind, which call the same predicate, are split in two. Three quarters give
rules, and the rest decide which rules and tables pay. export.pl describes the plan that results.
*/

%!  speed_up(+Module, +Goals:list, +Listed, -Text:string, -Reports:list) is det.
%
%   Text is a program that defines learned_once/1. Listed is as in criterion/3. Each kind of goal
%   has a report, `report(Goal, Samples, Result)`. Result is `side_effects` for goals that are left
%   to the theory, and otherwise `result(Learned, Kept, Tabled, HeldOut, Measured)`: two counts of
%   rules, the tabled predicates, the count of held-out goals, and what useful_plan/6 measured.

speed_up(Module, Goals, Listed, Text, Reports) :-
    criterion(Module, Listed, Criterion),
    forget_analysis,
    findall(General,
            distinct(General, ( member(Goal, Goals), general_goal(Module, Goal, General) )),
            Generals),
    maplist(learn_plan(Module, Goals, Criterion), Generals, Pairs),
    pairs_keys_values(Pairs, Plans, Reports),
    program_text(Module, Plans, Criterion, Text).

learn_plan(Module, Goals, Criterion, General, Plan-report(General, Count, Result)) :-
    include(subsumes_term(General), Goals, Samples),
    length(Samples, Count),
    (   has_trait(Module:General, effect)
    ->  Plan = plan(kind(General, [], 0), [], []),
        Result = side_effects
    ;   kind(Module, General, Samples, Kind),
        held_out(Samples, Training, HeldOut),
        macro_rules(Module, Training, Criterion, Rules),
        useful_plan(Module, Kind, Rules, HeldOut, plan(_, Useful, Tabled), Measured),
        (   Rules \== [],
            Useful =@= Rules                % every rule paid, so more examples will too
        ->  macro_rules(Module, Samples, Criterion, Kept),
            Learned = Kept
        ;   Learned-Kept = Rules-Useful
        ),
        Plan = plan(Kind, Kept, Tabled),
        maplist(length, [Learned, Kept, HeldOut], [LearnedCount, KeptCount, HeldOutCount]),
        Result = result(LearnedCount, KeptCount, Tabled, HeldOutCount, Measured)
    ).

kind(Module, General, Samples, kind(General, Outputs, Cost)) :-
    term_variables(General, Arguments),
    include(always_unbound(General, Samples), Arguments, Outputs),
    aggregate_all(max(Count), ( member(Goal, Samples), inferences(Module:Goal, Count) ), Cost).

always_unbound(General, Samples, Argument) :-
    forall(member(General, Samples), var(Argument)).

held_out(Samples, Training, HeldOut) :-
    findall(Goal, ( nth0(Number, Samples, Goal), Number mod 4 =\= 1 ), Training),
    findall(Goal, ( nth0(Number, Samples, Goal), Number mod 4 =:= 1 ), HeldOut).
