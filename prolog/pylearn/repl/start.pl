:- module(pylearn_repl_start,
          [ start_toplevel/1            % +Files
          ]).

/** <module> What `pylearn repl` runs before the prompt */

%!  start_toplevel(+Files:list) is det.
%
%   Load library(pylearn) and Files, as UTF-8 whatever the locale.

start_toplevel(Files) :-
    set_prolog_flag(encoding, utf8),
    forall(member(Stream, [user_input, user_output, user_error]),
           set_stream(Stream, encoding(utf8))),
    style_check(-discontiguous),
    use_module(user:library(pylearn)),
    load_files(user:Files, []),
    format(user_error, "pylearn: try why(Goal), why_not(Goal) or ebl(Goal, Rule). make reloads \c
                        edited files,~npylearn_help lists the rest, and halt leaves.~n~n", []).
