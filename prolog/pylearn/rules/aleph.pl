:- module(pylearn_rules_aleph,
          [ accept_aleph/2,             % +Module, -Accepted
            aleph_directives/2,         % +Module, -Directives
            aleph_examples/2            % +Module, -Examples
          ]).
:- use_module(library(lists), [member/2]).

/** <module> Loading Aleph's files without Aleph

An Aleph background is a Prolog program with directives that only Aleph defines, and its single
file holds the examples too. While such a file loads, those directives and examples are set aside
as data, and the rest loads as usual.
*/

:- dynamic
    section/2.                          % Module, Label: examples are being read

%!  accept_aleph(+Module, -Accepted) is det.
%
%   Prepare Module for loading Aleph files. Accepted is `true`.

accept_aleph(Module, true) :-
    op(500, fy, Module:(#)),
    op(900, xfy, Module:because),
    dynamic([Module:'$aleph_directive'/2, Module:'$aleph_example'/3]),
    assertz(Module:(term_expansion(Term, []) :- pylearn_rules_aleph:set_aside(Term, Module))).

:- public set_aside/2.

set_aside(end_of_file, Module) :-
    !,
    retractall(section(Module, _)),
    fail.
set_aside((:- Marker), Module) :-
    marker(Marker, Label),
    !,
    retractall(section(Module, _)),
    (   Label == background
    ->  true
    ;   assertz(section(Module, Label))
    ).
set_aside(Example, Module) :-
    section(Module, Label),
    !,
    source_location(_, Line),
    assertz(Module:'$aleph_example'(Example, Label, Line)).
set_aside((Head :- _), Module) :-
    search_hook(Head),
    !,
    source_location(_, Line),
    assertz(Module:'$aleph_directive'(Head, Line)).
set_aside((:- Directive), Module) :-
    declarations(Directive, Declarations, []),
    source_location(_, Line),
    forall(member(Declaration, Declarations),
           assertz(Module:'$aleph_directive'(Declaration, Line))).

search_hook(false).
search_hook(aleph_false).
search_hook(prune(_)).
search_hook(refine(_, _)).

marker(begin_in_pos, pos).
marker(begin_in_neg, neg).
marker(end_in_pos, background).
marker(end_in_neg, background).
marker(begin_bg, background).
marker(end_bg, background).
marker(aleph, background).
marker(aleph_read_all, background).
marker(use_module(library(aleph)), background).

declarations((First, Second)) -->
    !,
    declarations(First),
    declarations(Second).
declarations(Directive) -->
    { functor(Directive, Name, Arity),
      declaration(Name/Arity)
    },
    [Directive].

declaration(mode/2).
declaration(modeh/2).
declaration(modeb/2).
declaration(determination/2).
declaration(set/2).
declaration(aleph_set/2).
declaration(noset/1).
declaration(commutative/1).
declaration(symmetric/1).
declaration(lazy_evaluate/1).
declaration(positive_only/1).
declaration(abducible/1).
declaration(model/1).

%!  aleph_directives(+Module, -Directives:list) is det.
%
%   The declarations that were set aside, each as `[Directive, Line]`.

aleph_directives(Module, Directives) :-
    findall([Directive, Line], Module:'$aleph_directive'(Directive, Line), Directives).

%!  aleph_examples(+Module, -Examples:list) is det.
%
%   The examples that were set aside, each as `[Atom, Label, Line]`.

aleph_examples(Module, Examples) :-
    findall([Atom, Label, Line], Module:'$aleph_example'(Atom, Label, Line), Examples).
