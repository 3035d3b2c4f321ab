:- module(pylearn_abn_goals,
          [ goals/4,                    % +Network, +Questions, -Goals, -Estimates
            confirmed/4                 % +Network, +Goals, +Witnesses, -Confirmed
          ]).
:- use_module(distribution, [allowed/4, probability/3]).
:- use_module(network, [question_forms/3]).
:- use_module(stakes, [proves/5]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- set_prolog_flag(optimise, true).

/** <module> Checking many bounds at once

A goal is one bound of one question, `goal(Forms, Side, Evident)`. Goals are numbered from 0, each
question's low bound and then its high bound. Evident is the best bound that a single statement in
the question's pattern gives, since a formula is at least as probable as any that implies it.
*/

%!  goals(+Network, +Questions:list, -Goals, -Estimates:list(float)) is det.
%
%   Goals is a compound term of the goals, and Estimates lists their evident bounds, rounded.

goals(Network, Questions, Goals, Estimates) :-
    Network = network(_, Statements),
    compound_name_arguments(Statements, _, StatementList),
    maplist(keyed, StatementList, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    ord_list_to_assoc(Groups, Comparable),
    foldl(question_goals(Network, Comparable), Questions, GoalList, []),
    maplist(estimate, GoalList, Estimates),
    compound_name_arguments(Goals, goals, GoalList).

estimate(goal(_, _, Evident), Estimate) :-
    Estimate is float(Evident).

% Only statements in one pattern, and under the same evidence, can be compared.
keyed(statement([Pattern, Joint, Given], _, Low, High), Pattern-Given-known(Joint, Low, High)).

question_goals(Network, Comparable, Question) -->
    { Question = [Pattern, Joint, Given],
      (   get_assoc(Pattern-Given, Comparable, Known)
      ->  true
      ;   Known = []
      ),
      narrow(Known, Joint, 0, Low, 1, High),
      question_forms(Network, Question, Forms)
    },
    [ goal(Forms, 1, Low), goal(Forms, -1, High) ].

narrow([], _, Low, Low, High, High).
narrow([known(Other, OtherLow, OtherHigh)|Known], Table, Low0, Low, High0, High) :-
    Both is Table /\ Other,
    (   Both == Other
    ->  Low1 is max(Low0, OtherLow)
    ;   Low1 = Low0
    ),
    (   Both == Table
    ->  High1 is min(High0, OtherHigh)
    ;   High1 = High0
    ),
    narrow(Known, Table, Low1, Low, High1, High).

%!  confirmed(+Network, +Goals, +Witnesses:list, -Confirmed:list) is det.
%
%   A witness is `[Weights, Claims]`, and claims that its distribution is extreme for some goals.
%   A claim is `[Goal, evident]` or `[Goal, Stakes]`. For each that is right, Confirmed has the
%   goal's tightest bound as `[Goal, Numerator, Denominator]`.

confirmed(Network, Goals, Witnesses, Confirmed) :-
    findall([Goal, Numerator, Denominator],
            ( member([Weights, Claims], Witnesses),
              allowed(Network, Weights, 0, Distribution),
              member([Goal, Reason], Claims),
              Position is Goal + 1,
              arg(Position, Goals, goal(Forms, Side, Evident)),
              probability(Distribution, Forms, P),
              rational(P, Numerator, Denominator),
              (   Reason == evident
              ->  P == Evident
              ;   proves(Network, Reason, Forms, Side, P)
              )
            ),
            Confirmed).
