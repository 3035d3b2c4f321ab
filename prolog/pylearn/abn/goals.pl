:- module(pylearn_abn_goals,
          [ goals/5,                    % +Network, +Stated, +Questions, -Goals, -Estimates
            confirmed/4                 % +Network, +Goals, +Witnesses, -Confirmed
          ]).
:- use_module(distribution, [allowed/4, probability/3]).
:- use_module(network, [pattern/3, question/4, question_forms/3]).
:- use_module(stakes, [proves/5]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- set_prolog_flag(optimise, true).

/** <module> Checking many bounds at once

A goal is one bound of one question, `goal(Forms, Side, Evident)`. Goals are numbered from 0, each
question's low bound and then its high bound. Evident is the best bound that a single statement on
the atoms of the question's pattern gives: a formula is at least as probable as any that implies it.
*/

%!  goals(+Network, +Stated:list, +Questions:list, -Goals, -Estimates:list(float)) is det.
%
%   Stated has the statements that Network was built from. Goals is a compound term of the goals,
%   and Estimates lists their evident bounds, rounded.

goals(Network, Stated, Questions, Goals, Estimates) :-
    Network = network(Patterns, Statements),
    compound_name_arguments(Statements, _, Placed),
    maplist(at_home, Placed, Stated, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    functor(Patterns, _, Count),
    functor(Knowledge, knowledge, Count),
    inherit(0, Groups, Network, Knowledge),
    foldl(question_goals(Network, Knowledge), Questions, GoalList, []),
    maplist(estimate, GoalList, Estimates),
    compound_name_arguments(Goals, goals, GoalList).

estimate(goal(_, _, Evident), Estimate) :-
    Estimate is float(Evident).

at_home(statement([Pattern, Joint, Given], _, Low, High), prob(Formula, _, _, _),
        Pattern-known(Formula, Joint, Given, Low, High)).

% A pattern knows the statements that are at home in it, and those of its parent that it can spell.
inherit(Number, Groups0, Network, Knowledge) :-
    Next is Number + 1,
    (   arg(Next, Knowledge, Known)
    ->  (   Groups0 = [Number-Own|Groups]
        ->  true
        ;   Own = [],
            Groups = Groups0
        ),
        (   pattern(Network, Number, pattern(_, _, Parent, [_, _|_]))
        ->  known_in(Parent, Knowledge, Above),
            convlist(respelled(Network, Number), Above, Inherited),
            append(Inherited, Own, Known)
        ;   Known = Own
        ),
        inherit(Next, Groups, Network, Knowledge)
    ;   true
    ).

known_in(Pattern, Knowledge, Known) :-
    Position is Pattern + 1,
    arg(Position, Knowledge, Known).

respelled(Network, Pattern, known(Formula, _, _, Low, High),
          known(Formula, Joint, Given, Low, High)) :-
    question(Network, Formula, Pattern, [_, Joint, Given]).

question_goals(Network, Knowledge, Question) -->
    { Question = [Pattern, Joint, Given],
      known_in(Pattern, Knowledge, Known),
      narrow(Known, Joint, Given, 0, Low, 1, High),
      question_forms(Network, Question, Forms)
    },
    [ goal(Forms, 1, Low), goal(Forms, -1, High) ].

% Only statements under the same evidence can be compared.
narrow([], _, _, Low, Low, High, High).
narrow([known(_, Other, Evidence, OtherLow, OtherHigh)|Known], Table, Given,
       Low0, Low, High0, High) :-
    Both is Table /\ Other,
    (   Both == Other,
        Evidence == Given
    ->  Low1 is max(Low0, OtherLow)
    ;   Low1 = Low0
    ),
    (   Both == Table,
        Evidence == Given
    ->  High1 is min(High0, OtherHigh)
    ;   High1 = High0
    ),
    narrow(Known, Table, Given, Low1, Low, High1, High).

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
