:- module(pylearn_help,
          [ pylearn_help/0,
            pylearn_help/1              % +Area
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(solution_sequences), [distinct/2]).

/** <module> The short help at the toplevel

Each method lists its predicates by adding clauses to topic/3.
*/

%!  topic(?Area:atom, ?Usage:atom, ?Summary:atom) is nondet.
%
%   One line of help.

:- multifile topic/3.

%!  pylearn_help is det.
%
%   List what pylearn adds to the toplevel.

pylearn_help :-
    forall(area(Area), pylearn_help(Area)).

%!  pylearn_help(+Area:atom) is det.
%
%   List the predicates of one area, such as `proofs`.

pylearn_help(Area) :-
    findall(Known, area(Known), Areas),
    must_be(atom, Area),
    must_be(oneof(Areas), Area),
    format("~w~n", [Area]),
    forall(topic(Area, Usage, Summary), print_topic(Usage, Summary)).

area(Area) :-
    distinct(Area, topic(Area, _, _)).

print_topic(Usage, Summary) :-
    atom_length(Usage, Length),
    (   Length < 36
    ->  format("  ~w~t~39|~w~n", [Usage, Summary])
    ;   format("  ~w~n~t~39|~w~n", [Usage, Summary])
    ).
