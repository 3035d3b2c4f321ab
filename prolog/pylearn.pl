:- module(pylearn, []).
:- reexport(pylearn/repl/help).
:- reexport(pylearn/repl/proofs).
:- reexport(pylearn/repl/concepts).
:- reexport(pylearn/repl/arches).
:- reexport(pylearn/repl/rules).
:- reexport(pylearn/repl/abn).

/** <module> pylearn for knowledge-base authors

Proofs, explanation-based learning, and the steps and coverage tests of every learner. These are
the predicates that pylearn's Python side calls, and they need no Python.

    ?- use_module(library(pylearn)).
    ?- pylearn_help.
*/
