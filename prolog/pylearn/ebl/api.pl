:- module(pylearn_ebl_api,
          [ lessons/5,                  % +KB, +Texts, +Operational, +Search, -Lessons
            undefined_operational/3,    % +KB, +Operational, -Undefined
            standing_numbers/2,         % +Rules, -Numbers
            general_numbers/2,          % +Rules, -Numbers
            read_indicators/3           % +KB, +Texts, -Listed
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../engine/reading', [read_goal/4]).
:- use_module(learn, [general_rules/2, learn/4, standing_rules/2]).
:- use_module(report, [lesson_report/4]).

/** <module> Explanation-based learning as Python calls it

Python keeps each rule as the text of its term, and hands it back to ask about it.
*/

%!  lessons(+KB, +Texts:list, +Operational, +Search, -Lessons:list) is det.
%
%   Each lesson is the text of its rule's term, followed by what lesson_report/4 gives.

lessons(KB, Texts, Operational, Search, Lessons) :-
    read_indicators(KB, Operational, Listed),
    with_output_to(string(_), findall(Lesson, lesson(KB, Texts, Listed, Search, Lesson), Lessons)).

lesson(KB, Texts, Listed, Search, [Stored|Report]) :-
    member(Text, Texts),
    read_goal(KB, Text, Example, Bindings),
    learn(KB:Example, Listed, Search, Lesson),
    arg(1, Lesson, Rule),
    format(string(Stored), "~k", [Rule]),
    lesson_report(KB:Example, Bindings, Lesson, Report).

%!  read_indicators(+KB, +Texts, -Listed) is det.
%
%   Read the predicate indicators that the user typed. Texts may be `default`.

read_indicators(KB, Texts, Listed) :-
    (   Texts == default
    ->  Listed = default
    ;   maplist(read_indicator(KB), Texts, Listed)
    ).

read_indicator(KB, Text, Indicator) :-
    read_goal(KB, Text, Indicator, _).

%!  undefined_operational(+KB, +Texts:list, -Undefined:list) is det.

undefined_operational(KB, Texts, Undefined) :-
    findall(Text,
            ( member(Text, Texts),
              read_indicator(KB, Text, Name/Arity),
              atom(Name),
              integer(Arity),
              \+ current_predicate(KB:Name/Arity)
            ),
            Undefined).

%!  standing_numbers(+Texts:list, -Numbers:list) is det.
%!  general_numbers(+Texts:list, -Numbers:list) is det.
%
%   The positions, from 0, of the rules that standing_rules/2 or general_rules/2 keeps.

standing_numbers(Texts, Numbers) :-
    kept_numbers(standing_rules, Texts, Numbers).

general_numbers(Texts, Numbers) :-
    kept_numbers(general_rules, Texts, Numbers).

kept_numbers(Filter, Texts, Numbers) :-
    maplist(term_string, Rules, Texts),
    call(Filter, Rules, Kept),
    positions(Kept, Rules, 0, Numbers).

positions([], _, _, []).
positions([Kept|More], [Rule|Rules], Number, Numbers) :-
    Next is Number + 1,
    (   same_term(Kept, Rule)
    ->  Numbers = [Number|Rest],
        positions(More, Rules, Next, Rest)
    ;   positions([Kept|More], Rules, Next, Numbers)
    ).
