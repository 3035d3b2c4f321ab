:- module(pylearn_proofs_explain,
          [ explanation/4,              % :Goal, +Search, -Holds, -Steps
            explanations/6,             % +KB, +Texts, +Values, +Search, +Limit, -Reports
            steps_report/5              % +Module, +Outcome, +Steps, +Bindings, -Report
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- autoload(library(wfs), [call_delays/2]).
:- use_module('../engine/reading', [bind_variables/3, read_goal/4]).
:- use_module(failure, [failure_steps/2]).
:- use_module(record, [prove/2, prove_deepening/2]).
:- use_module(steps, [proof_steps/2]).
:- use_module(text, [name_variables/2, step_row/3, steps_text/3, term_text/3]).

/** <module> Why a goal holds, or why it fails */

:- meta_predicate explanation(:, +, -, -).

%!  explanation(:Goal, +Search, -Holds:boolean, -Steps:list) is multi.
%
%   Steps prove each answer of Goal in turn, or explain why it has none. Search is `depth_first`,
%   which is Prolog's own order, or `deepening`, which gives one answer.

explanation(Goal, Search, Holds, Steps) :-
    Goal = _:Plain,
    must_be(callable, Plain),
    (   call_delays(search(Search, Goal, Proof), Assumed)
    *-> (   strip_module(Assumed, _, true)
        ->  Holds = true
        ;   throw(error(pylearn(input(neither_true_nor_false(Plain))), _))
        ),
        proof_steps(Proof, Steps)
    ;   Holds = false,
        failure_steps(Goal, Steps)
    ).

search(depth_first, Goal, Proof) :-
    prove(Goal, Proof).
search(deepening, Goal, Proof) :-
    prove_deepening(Goal, Proof).

%!  explanations(+KB, +Texts:list, +Values:list, +Search, +Limit, -Reports:list) is det.
%
%   For Python: up to Limit reports for each goal in Texts, whose variables are given Values,
%   which are `Name-Value` pairs. What the goals print is discarded.

explanations(KB, Texts, Values, Search, Limit, Reports) :-
    with_output_to(string(_),
                   findall(Report, report(KB, Texts, Values, Search, Limit, Report), Reports)).

report(KB, Texts, Values, Search, Limit, Report) :-
    member(Text, Texts),
    read_goal(KB, Text, Goal, All),
    bind_variables(Values, All, Bindings),
    limit(Limit, explanation(KB:Goal, Search, Holds, Steps)),
    steps_report(KB, Goal-Holds, Steps, Bindings, Report).

%!  steps_report(+Module, +Outcome, +Steps:list, +Bindings:list, -Report:list) is det.
%
%   Report holds the fields of Python's Proof. Outcome is `Goal-Holds`. This binds their variables.

steps_report(Module, Goal-Holds, Steps, Bindings, [GoalText, Holds, Answer, Rows, Text]) :-
    name_variables(Goal-Steps, Bindings),
    term_text(Module, Goal, GoalText),
    findall([Name, ValueText],
            ( member(Name = Value, Bindings),
              Value \== '$VAR'(Name),
              \+ sub_atom(Name, 0, _, _, '_'),
              term_text(Module, Value, ValueText)
            ),
            Answer),
    maplist(step_row(Module), Steps, Rows),
    steps_text(Module, Steps, Text).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(neither_true_nor_false(Goal)))) -->
    [ '~p has no proof and does not fail: it depends on its own negation.'-[Goal] ].
