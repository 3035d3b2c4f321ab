:- module(pylearn_ebl_speedup,
          [ learn_plans/4,              % +Module, +Run, +Goals, +Listed
            take_program/5              % +Module, +Run, +Listed, -Text, -Reports
          ]).
:- use_module(library(apply), [convlist/3, include/3, maplist/3]).
:- use_module(library(lists), [append/3, last/2, max_list/2, member/2, nth0/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(criterion, [criterion/3, with_views/3]).
:- use_module(generalise, [general_goal/3]).
:- use_module(speedup/export, [program_text/4]).
:- use_module(speedup/macros, [macro_rule/4]).
:- use_module(speedup/utility, [useful_plan/5]).
:- use_module(traits, [forget_analysis/0, has_trait/2]).

/** <module> Speed-up learning

Sample goals of one kind, which call the same predicate, are split in two. Three quarters give
rules, and the rest decide which rules and tables pay. export.pl describes the plan that results.
*/

%!  learn_plans(+Module, +Run:atom, +Goals:list, +Listed) is det.
%
%   Keep the best plan so far for each kind of goal in Module, under the key Run, so that it
%   outlasts a time limit or an interrupt. Listed is as in criterion/3.

learn_plans(Module, Run, Goals, Listed) :-
    criterion(Module, Listed, Criterion),
    forget_analysis,
    forall(( distinct(General, ( member(Goal, Goals), general_goal(Module, Goal, General) )),
             variant_sha1(General, Kind),
             learn_plan(Module, Goals, Criterion, General, Plan, Report)
           ),
           sig_atomic(( retractall(Module:'$plan'(Run, Kind, _, _)),
                        assertz(Module:'$plan'(Run, Kind, Plan, Report))
                      ))).

%!  take_program(+Module, +Run:atom, +Listed, -Text:string, -Reports:list) is det.
%
%   Text defines learned_once/1 by the plans of Run, which are then forgotten. Each plan has a
%   report, `report(Goal, Samples, Result)`. Result is `side_effects` for goals that are left to the
%   theory, and otherwise `result(Counts, Changes, Measured)`. Counts are of the samples that raise
%   no error, the held-out ones, the rules learned and the rules kept. Changes are those of
%   copies.pl, and Measured is as in useful_plan/5.

take_program(Module, Run, Listed, Text, Reports) :-
    criterion(Module, Listed, Criterion),
    forget_analysis,
    findall(Plan-Report, retract(Module:'$plan'(Run, _, Plan, Report)), Pairs),
    pairs_keys_values(Pairs, Plans, Reports),
    program_text(Module, Plans, Criterion, Text).

% Gives ever faster plans.
learn_plan(Module, Goals, Criterion, General, Plan, report(General, Count, Result)) :-
    include(subsumes_term(General), Goals, Samples),
    length(Samples, Count),
    (   has_trait(Module:General, effect)
    ->  Plan = plan(kind(General, [], 0), [], changes([], [])),
        Result = side_effects
    ;   convlist(cost(Module), Samples, Pairs),
        pairs_keys_values(Pairs, Usable, Costs),
        max_list([0|Costs], Cost),
        term_variables(General, Arguments),
        include(always_unbound(General, Usable), Arguments, Outputs),
        measured_plan(Module, Criterion, kind(General, Outputs, Cost), Usable, Plan, Result)
    ).

% A sample that raises an error has no answer to learn from.
cost(Module, Sample, Sample-Cost) :-
    statistics(inferences, Start),
    catch(\+ \+ ignore(Module:Sample), error(Formal, Context),
          ( Formal = resource_error(_), throw(error(Formal, Context)) )),
    statistics(inferences, End),
    Cost is End - Start.

always_unbound(General, Samples, Argument) :-
    forall(member(General, Samples), var(Argument)).

measured_plan(Module, Criterion, Kind, Samples, plan(Kind, Kept, Changes), Result) :-
    held_out(Samples, Training, HeldOut),
    Kind = kind(General, _, _),
    findall(Each, ( with_views(Module:General, Criterion, Each) ; Each = Criterion ), Criteria),
    maplist(lessons(Module, Training), Criteria, LessonLists),
    maplist(commonest_rules, LessonLists, RuleSets),
    last(LessonLists, Lessons),
    commonest_clauses(Lessons, Preferred),
    useful_plan(Module, learned(Kind, RuleSets, Preferred), HeldOut, Plan, Measured),
    Plan = plan(_, Useful, Changes),
    (   Useful \== [],
        nth0(Number, RuleSets, Rules),
        Rules =@= Useful                    % every rule paid, so more examples will too
    ->  maplist(nth0(Number), [Criteria, LessonLists], [Chosen, Earlier]),
        lessons(Module, HeldOut, Chosen, More),
        append(Earlier, More, AllLessons),
        commonest_rules(AllLessons, Kept),
        All = Kept
    ;   last(RuleSets, All),
        Kept = Useful
    ),
    maplist(length, [Samples, HeldOut, All, Kept], Counts),
    Result = result(Counts, Changes, Measured).

lessons(Module, Samples, Criterion, Lessons) :-
    convlist(macro_rule(Module, Criterion), Samples, Lessons).

commonest_rules(Lessons, Rules) :-
    findall(Hash-Rule, ( member(Rule-_, Lessons), variant_sha1(Rule, Hash) ), Hashed),
    commonest(Hashed, Rules).

commonest_clauses(Lessons, Refs) :-
    findall((Number-Ref)-Ref,
            ( member(_-Used, Lessons), member(Ref, Used), nth_clause(_, Number, Ref) ),
            Uses),
    commonest(Uses, Refs).

% One value for each key, the most frequent first.
commonest(Pairs, Values) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Count-Value, ( member(_-[Value|Same], Groups), length(Same, Count) ), Counted),
    sort(1, @>=, Counted, Ranked),
    pairs_values(Ranked, Values).

held_out(Samples, Training, HeldOut) :-
    findall(Goal, ( nth0(Number, Samples, Goal), Number mod 4 =\= 1 ), Training),
    findall(Goal, ( nth0(Number, Samples, Goal), Number mod 4 =:= 1 ), HeldOut).
