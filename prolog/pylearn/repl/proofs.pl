:- module(pylearn_repl_proofs,
          [ why/1,                      % :Goal
            why/2,                      % :Goal, +Search
            why_not/1,                  % :Goal
            ebl/1,                      % :Example
            ebl/2,                      % :Example, -Rule
            ebl/3,                      % :Example, +Operational, -Rule
            ebs/2,                      % :Example, -Rule
            learned_rule/1              % -Rule
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module('../proofs/source', []).
:- autoload(library(lists), [member/2]).
:- autoload('../ebl/learn', [general_rules/2, learn/4, standing_rules/2]).
:- autoload('../ebl/report', [lesson_report/4]).
:- autoload('../proofs/explain', [explanation/4]).
:- autoload('../proofs/text', [name_variables/2, steps_text/3]).

/** <module> Proofs and explanation-based learning at the toplevel */

:- meta_predicate
    why(0),
    why(0, +),
    why_not(0),
    ebl(0),
    ebl(0, -),
    ebl(0, +, -),
    ebs(0, -).

:- dynamic learned/1.

:- multifile pylearn_help:topic/3.

pylearn_help:topic(proofs, 'why(Goal)', 'Prove Goal and print each answer\'s proof.').
pylearn_help:topic(proofs, 'why(Goal, deepening)', 'Find a proof where depth-first search loops.').
pylearn_help:topic(proofs, 'why_not(Goal)', 'Print the conditions that make Goal fail.').
pylearn_help:topic(ebl, 'ebl(Example)', 'Print its proof, the general proof and the rule.').
pylearn_help:topic(ebl, 'ebl(Example, Rule)', 'Learn Rule from the proof of Example.').
pylearn_help:topic(ebl, 'ebl(Example, [Name/Arity], Rule)', 'The same, with these as leaves.').
pylearn_help:topic(ebl, 'ebs(Example, Rule)', 'Learn a condition for failure from a failure.').
pylearn_help:topic(ebl, 'learned_rule(Rule)', 'The rules so far that the theory still supports.').

%!  why(:Goal) is nondet.
%!  why(:Goal, +Search) is nondet.
%
%   As call/1, printing the proof of each answer, or the reasons why there is none. Search is
%   `depth_first` or `deepening`.

why(Goal) :-
    why(Goal, depth_first).

why(Goal, Search) :-
    must_be(oneof([depth_first, deepening]), Search),
    explanation(Goal, Search, Holds, Steps),
    print_steps(Goal, Steps),
    Holds == true.

%!  why_not(:Goal) is semidet.
%
%   As \+/1, printing why Goal fails, or else its proof.

why_not(Goal) :-
    \+ why(Goal).

print_steps(Module:_, Steps) :-
    \+ \+ ( name_variables(Steps, []),
            steps_text(Module, Steps, Text),
            format("~s~n", [Text])
          ).

%!  ebl(:Example) is semidet.
%
%   Learn from Example, and print each stage. Fails if Example does.

ebl(Example) :-
    remembered(Example, default, Lesson),
    lesson_report(Example, [], Lesson, [_, _, _, _, Text]),
    format("~s~n", [Text]),
    Lesson = proved(_, _, _).

%!  ebl(:Example, -Rule) is semidet.
%!  ebl(:Example, +Operational:list, -Rule) is semidet.
%
%   Rule is a sound `Head :- Body` that generalises the proof of Example. Operational lists the
%   predicates that stay in Body, as `Name/Arity`.
%
%       ?- ebl(lighter(a, b), [weight/2], Rule).
%       Rule = (lighter(_A, _B):-weight(_A, _C), weight(_B, _D), _C<_D).

ebl(Example, Rule) :-
    remembered(Example, default, proved(rule(_, Rule, _, _), _, _)).

ebl(Example, Operational, Rule) :-
    must_be(list, Operational),
    remembered(Example, Operational, proved(rule(_, Rule, _, _), _, _)).

%!  ebs(:Example, -Rule) is semidet.
%
%   Example fails. Rule is `fails(Goal) :- Conditions`, and Goal fails wherever Conditions hold.

ebs(Example, Rule) :-
    remembered(Example, default, failed(rule(_, Rule, _, _))).

%!  learned_rule(-Rule) is nondet.
%
%   Rule was learned here, no other such rule subsumes it, and the clauses that it rests on have
%   not changed since.

learned_rule(Rule) :-
    findall(Learned, learned(Learned), All),
    standing_rules(All, Standing),
    general_rules(Standing, General),
    member(rule(_, Rule, _, _), General).

remembered(Example, Operational, Lesson) :-
    learn(Example, Operational, either, Found),
    arg(1, Found, Rule),
    assertz(learned(Rule)),
    Lesson = Found.
