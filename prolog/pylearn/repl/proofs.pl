:- module(pylearn_repl_proofs,
          [ why/1,                      % :Goal
            why/2,                      % :Goal, +Search
            why_not/1                   % :Goal
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module('../proofs/source', []).
:- autoload('../proofs/explain', [explanation/4]).
:- autoload('../proofs/text', [name_variables/2, steps_text/3]).

/** <module> Proofs and explanation-based learning at the toplevel */

:- meta_predicate
    why(0),
    why(0, +),
    why_not(0).

:- multifile pylearn_help:topic/3.

pylearn_help:topic(proofs, 'why(Goal)', 'Prove Goal and print each answer\'s proof.').
pylearn_help:topic(proofs, 'why(Goal, deepening)', 'Find a proof where depth-first search loops.').
pylearn_help:topic(proofs, 'why_not(Goal)', 'Print the conditions that make Goal fail.').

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
