:- module(pylearn_arches_links,
          [ background/2,               % +Statements, -Background
            background_statements/2,    % +Background, -Statements
            module_statements/2,        % +Module, -Statements
            symmetric_name/3,           % +Relation, +Place, -Name
            link_fact/3,                % :Naming, +Link, -Fact
            fact_link/3,                % :Numbering, +Fact, -Link
            bare_part/2,                % ?Part, ?Link
            links_parts/2,              % +Links, -Parts
            mirror/3,                   % +Background, +Link, -Mirrored
            oriented/3,                 % +Background, +Link, -Oriented
            general_shape/3,            % +Background, +Shape, -General
            implied_links/3,            % +Background, +Links, -Implied
            weaker_links/3,             % +Background, +Link, -Weaker
            strongest_links/3           % +Background, +Links, -Strongest
          ]).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/3]).
:- use_module('../kinds', [ancestors/3, hierarchy/2, hierarchy_links/2, module_links/2]).

/** <module> The links of semantic networks

A link is `Shape-Parts`: a fact with its parts taken out and numbered. With `a` as part 1,

    colour(a, red)    is    shape(colour, [part, value(red)])-[1]

Links are ground data, so a relation may have any name. In a description, the part `outside`
stands for any part that is not one of the concept's.

A background is `background(Hierarchy, Symmetric)`. Any value may climb the hierarchy of kinds.
The relations named in Symmetric hold with their first two arguments either way round.
*/

:- meta_predicate
    link_fact(2, +, -),
    fact_link(2, +, -).

%!  background(+Statements:list, -Background) is det.
%!  background_statements(+Background, -Statements:list) is det.
%
%   Statements are `kind_of(Child, Parent)` and `symmetric(Name)` terms.

background(Statements, background(Hierarchy, Symmetric)) :-
    findall(kind_of(Child, Parent), member(kind_of(Child, Parent), Statements), Kinds),
    hierarchy(Kinds, Hierarchy),
    findall(Name, member(symmetric(Name), Statements), Names),
    sort(Names, Symmetric).

background_statements(background(Hierarchy, Symmetric), Statements) :-
    hierarchy_links(Hierarchy, Kinds),
    findall(symmetric(Name), member(Name, Symmetric), Relations),
    append(Kinds, Relations, Statements).

%!  module_statements(+Module, -Statements:list) is det.
%
%   What kind_of/2 and symmetric/1 say in a knowledge base.

module_statements(Module, Statements) :-
    module_links(Module, Kinds),
    findall(symmetric(Name),
            ( current_predicate(Module:symmetric/1),
              Module:symmetric(Relation),
              symmetric_name(Relation, _, Name)
            ),
            Relations),
    append(Kinds, Relations, Statements).

%!  symmetric_name(+Relation, +Place, -Name:atom) is det.
%
%   Relation, the argument of symmetric/1, is Name or Name/Arity. Place is the context of an error.

symmetric_name(Relation, Place, Name) :-
    (   ( Name = Relation ; Relation = Name/_ ),
        atom(Name),
        Name \== is_a
    ->  true
    ;   throw(error(pylearn(input(symmetric_relation)), Place))
    ).

%!  link_fact(:Naming, +Link, -Fact) is det.
%
%   Fact is Link as people write it. call(Naming, Part, Argument) gives each part its name.

link_fact(Naming, shape(Name, Slots)-Parts, Fact) :-
    foldl(slot_argument(Naming), Slots, Arguments, Parts, []),
    Fact =.. [Name|Arguments].

slot_argument(Naming, Slot, Argument, Parts0, Parts) :-
    (   Slot = value(Argument)
    ->  Parts = Parts0
    ;   Parts0 = [Part|Parts],
        call(Naming, Part, Argument)
    ).

%!  fact_link(:Numbering, +Fact, -Link) is det.
%
%   call(Numbering, Argument, Part) succeeds for the arguments that are parts. A kind never is one.

fact_link(Numbering, Fact, shape(Name, Slots)-Parts) :-
    (   Fact = is_a(Thing, Kind),
        call(Numbering, Thing, Part)
    ->  shape(Name, Slots)-Parts = shape(is_a, [part, value(Kind)])-[Part]
    ;   Fact =.. [Name|Arguments],
        argument_slots(Arguments, Numbering, Slots, Parts)
    ).

argument_slots([], _, [], []).
argument_slots([Argument|Arguments], Numbering, [Slot|Slots], Parts0) :-
    (   call(Numbering, Argument, Part)
    ->  Slot = part,
        Parts0 = [Part|Parts]
    ;   Slot = value(Argument),
        Parts0 = Parts
    ),
    argument_slots(Arguments, Numbering, Slots, Parts).

%!  bare_part(?Part, ?Link) is semidet.
%
%   Link says only that Part exists. It is written part(Part).

bare_part(Part, shape(part, [part])-[Part]).

%!  links_parts(+Links:list, -Parts:ordset) is det.
%
%   The parts that Links name, without `outside`.

links_parts(Links, Parts) :-
    findall(Part, ( member(_-Named, Links), member(Part, Named), Part \== outside ), Found),
    sort(Found, Parts).

%!  mirror(+Background, +Link, -Mirrored) is semidet.
%
%   Link is symmetric, and Mirrored is the same link the other way round.

mirror(background(_, Symmetric), shape(Name, [A, B|Slots])-Parts,
       shape(Name, [B, A|Slots])-Swapped) :-
    memberchk(Name, Symmetric),
    (   A == part,
        B == part
    ->  Parts = [X, Y|Rest],
        Swapped = [Y, X|Rest]
    ;   Swapped = Parts
    ).

%!  oriented(+Background, +Link, -Oriented) is det.
%
%   Descriptions state a symmetric link one way only: the first in the standard order.

oriented(Background, Link, Oriented) :-
    (   mirror(Background, Link, Mirrored),
        Mirrored @< Link
    ->  Oriented = Mirrored
    ;   Oriented = Link
    ).

%!  general_shape(+Background, +Shape, -General) is multi.
%
%   General is Shape with each value kept, or replaced by one of its ancestors.

general_shape(background(Hierarchy, _), shape(Name, Slots), shape(Name, General)) :-
    maplist(general_slot(Hierarchy), Slots, General).

general_slot(Hierarchy, Slot, General) :-
    (   Slot = value(Value)
    ->  ancestors(Hierarchy, Value, Kinds),
        member(Kind, Kinds),
        General = value(Kind)
    ;   General = part
    ).

%!  weaker_links(+Background, +Link, -Weaker:ordset) is det.
%
%   The other links that Link implies, by climbing its values.

weaker_links(Background, Shape-Parts, Weaker) :-
    findall(General-Parts, ( general_shape(Background, Shape, General), General \== Shape ), Found),
    sort(Found, Weaker).

%!  implied_links(+Background, +Links:ordset, -Implied:ordset) is det.
%
%   Links, and all that they imply.

implied_links(Background, Links, Implied) :-
    all_weaker(Background, Links, Weaker),
    ord_union(Links, Weaker, Implied).

%!  strongest_links(+Background, +Links:list, -Strongest:ordset) is det.
%
%   Links without those that the others imply.

strongest_links(Background, Links, Strongest) :-
    sort(Links, Set),
    all_weaker(Background, Set, Weaker),
    ord_subtract(Set, Weaker, Strongest).

all_weaker(Background, Links, Weaker) :-
    findall(Link,
            ( member(Stronger, Links),
              weaker_links(Background, Stronger, Some),
              member(Link, Some)
            ),
            Climbed),
    bare_part(_, Any),
    exclude(subsumes_term(Any), Links, Informative),
    links_parts(Informative, Parts),
    maplist(bare_part, Parts, Bare),
    append(Bare, Climbed, All),
    sort(All, Weaker).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(symmetric_relation))) -->
    [ 'symmetric/1 takes the name of a relation between parts, as in symmetric(touches).' ].
