:- module(pylearn_ebl_api,
          [ lessons/5,                  % +KB, +Texts, +Operational, +Search, -Lessons
            undefined_operational/3,    % +KB, +Operational, -Undefined
            standing_numbers/2,         % +Rules, -Numbers
            general_numbers/2,          % +Rules, -Numbers
            learn_speed/5,              % +KB, +Run, +Source, +Operational, -Done
            sped_up/4                   % +KB, +Run, +Operational, -Result
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../engine/privacy', [private_goal/3]).
:- use_module('../engine/reading', [read_clauses/3, read_goal/4]).
:- use_module('../proofs/program', [predicate_kind/3]).
:- use_module('../proofs/text', [term_text/3]).
:- use_module(learn, [general_rules/2, learn/4, standing_rules/2]).
:- use_module(report, [lesson_report/4]).
:- autoload(speedup, [learn_plans/4, take_program/5]).

/** <module> Explanation-based learning as Python calls it

Python keeps each rule as the text of its term, and hands it back to ask about it.
*/

%!  lessons(+KB, +Texts:list, +Operational, +Search, -Lessons:list) is det.
%
%   Each lesson is the text of its rule's term, followed by what lesson_report/4 gives.

lessons(KB, Texts, Operational, Search, Lessons) :-
    read_indicators(KB, Operational, Listed),
    with_output_to(string(_), maplist(lesson(KB, Listed, Search), Texts, Lessons)).

lesson(KB, Listed, Search, Text, [Stored|Report]) :-
    read_goal(KB, Text, Example, Bindings),
    once(learn(KB:Example, Listed, Search, Lesson)),
    arg(1, Lesson, Rule),
    format(string(Stored), "~k", [Rule]),
    lesson_report(KB:Example, Bindings, Lesson, Report).

%!  learn_speed(+KB, +Run:atom, +Source, +Operational, -Done) is det.
%
%   Source is a list of goals as text, or `file(Name, Text)`. Run is as in learn_plans/4.

learn_speed(KB, Run, Source, Operational, true) :-
    read_indicators(KB, Operational, Listed),
    findall(Goal, sample_goal(Source, KB, Goal), Goals),
    (   Goals == []
    ->  throw(error(pylearn(input(no_sample_goals)), _))
    ;   learn_plans(KB, Run, Goals, Listed)
    ).

%!  sped_up(+KB, +Run:atom, +Operational, -Result:list) is det.
%
%   Result is `[Program, Reports]`, as from take_program/5 but with goals and predicates as text.

sped_up(KB, Run, Operational, [Program, Rows]) :-
    read_indicators(KB, Operational, Listed),
    take_program(KB, Run, Listed, Program, Reports),
    maplist(report_row(KB), Reports, Rows).

sample_goal(file(File, Text), KB, Goal) :-
    findall(op(Priority, Type, Name),
            ( current_op(Priority, Type, KB:Name), \+ current_op(Priority, Type, system:Name) ),
            Operators),
    read_clauses(File, Clauses, [text(Text), ops(Operators)]),
    member(clause(Term, Line), Clauses),
    (   subsumes_term((?- _), Term)
    ->  Term = (?- Typed)
    ;   Typed = Term
    ),
    private_goal(KB, Typed, Goal),
    check_sample(KB:Goal, file(File, Line, _, _)).
sample_goal([First|Others], KB, Goal) :-
    member(Text, [First|Others]),
    read_goal(KB, Text, Goal, _),
    check_sample(KB:Goal, _).

check_sample(Qualified, Place) :-
    strip_module(Qualified, _, Goal),
    (   callable(Goal),
        \+ predicate_kind(Qualified, _, undefined),
        \+ functor(Goal, :-, _)
    ->  true
    ;   throw(error(pylearn(input(not_a_sample_goal(Goal))), Place))
    ).

report_row(KB, report(Goal, Samples, Result), [Text, Samples|Figures]) :-
    term_variables(Goal, Variables),
    maplist(=('$VAR'('_')), Variables),
    term_text(KB, Goal, Text),
    (   Result = result(Counts, changes(Order, Tabled), measured(Hits, Before, After))
    ->  ( Order == [] -> Reordered = false ; Reordered = true ),
        maplist(indicator_text(KB), Tabled, Names),
        Figures = [Counts, Reordered, Names, Hits, Before, After]
    ;   Figures = []
    ).

indicator_text(KB, Module:Head, Text) :-
    functor(Head, Name, Arity),
    term_text(KB, Module:Name/Arity, Text).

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

:- meta_predicate kept_numbers(2, +, -).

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

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(no_sample_goals))) -->
    [ 'there are no sample goals. Give some, each with a full stop.' ].
prolog:error_message(pylearn(input(not_a_sample_goal(Goal)))) -->
    [ '~p does not call a predicate of the theory. Give one goal a clause.'-[Goal] ].
