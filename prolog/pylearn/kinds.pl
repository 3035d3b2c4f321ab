:- module(pylearn_kinds,
          [ hierarchy/2,                % +Links, -Hierarchy
            file_hierarchy/3,           % +File, +Clauses, -Hierarchy
            module_hierarchy/2,         % +Module, -Hierarchy
            module_links/2,             % +Module, -Links
            hierarchy_links/2,          % +Hierarchy, -Links
            parents/3,                  % +Hierarchy, +Kind, -Parents
            children/3,                 % +Hierarchy, +Kind, -Children
            ancestors/3,                % +Hierarchy, +Kind, -Ancestors
            descendants/3,              % +Hierarchy, +Kind, -Descendants
            is_kind_of/3,               % +Hierarchy, +Kind, +Ancestor
            most_specific/3,            % +Hierarchy, +Kinds, -Specific
            most_general/3,             % +Hierarchy, +Kinds, -General
            nearest_common_ancestors/3  % +Hierarchy, +Kinds, -Nearest
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc),
              [ assoc_to_keys/2, empty_assoc/1, gen_assoc/3, get_assoc/3,
                ord_list_to_assoc/2, put_assoc/4
              ]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(ordsets), [ord_intersection/2, ord_memberchk/2, ord_subtract/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).

/** <module> Hierarchies of kinds

A hierarchy is the acyclic graph of `kind_of(Child, Parent)` links. A kind is any ground term and
may have several parents; a kind that no link mentions stands alone. The hierarchy is the ground
term `kinds(Up, Down)`, two assocs from a kind to its parents and to its children. All sets of
kinds are ordered sets.
*/

%!  hierarchy(+Links:list, -Hierarchy) is det.
%
%   Links holds `kind_of(Child, Parent)` terms.
%
%   @error pylearn(input(kind_cycle(Kinds))) if a kind is its own ancestor.

hierarchy(Links, Hierarchy) :-
    findall(Link-_, member(Link, Links), Placed),
    placed_hierarchy(Placed, Hierarchy).

%!  file_hierarchy(+File, +Clauses:list, -Hierarchy) is det.
%
%   The hierarchy of the kind_of/2 terms among Clauses, a list of `clause(Term, Line)` read from
%   File. An error names the line.

file_hierarchy(File, Clauses, Hierarchy) :-
    findall(kind_of(Child, Parent)-file(File, Line, _, _),
            member(clause(kind_of(Child, Parent), Line), Clauses),
            Placed),
    placed_hierarchy(Placed, Hierarchy).

%!  module_hierarchy(+Module, -Hierarchy) is det.
%
%   The hierarchy that kind_of/2 defines in Module, by facts or rules. It is empty if Module has
%   no such predicate. An error names the clause's file and line.

module_hierarchy(Module, Hierarchy) :-
    findall(Link-Place, module_link(Module, Link, Place), Placed),
    placed_hierarchy(Placed, Hierarchy).

module_link(Module, Link, Place) :-
    Link = kind_of(_, _),
    current_predicate(Module:kind_of/2),
    call(Module:Link),
    ignore(stated_at(Module:Link, Place)).

stated_at(Link, file(File, Line, _, _)) :-
    \+ predicate_property(Link, foreign),
    clause(Link, _, Clause),
    clause_property(Clause, file(File)),
    clause_property(Clause, line_count(Line)).

%!  module_links(+Module, -Links:list) is det.
%
%   The links of module_hierarchy/2, checked and sorted.

module_links(Module, Links) :-
    module_hierarchy(Module, Hierarchy),
    hierarchy_links(Hierarchy, Links).

%!  hierarchy_links(+Hierarchy, -Links:list) is det.
%
%   The sorted kind_of/2 terms from which hierarchy/2 builds Hierarchy.

hierarchy_links(kinds(Up, _), Links) :-
    findall(kind_of(Child, Parent),
            ( gen_assoc(Child, Up, Parents),
              member(Parent, Parents)
            ),
            Links).

placed_hierarchy(Placed, kinds(Up, Down)) :-
    forall(( member(Link-Place, Placed), \+ ground(Link) ),
           throw(error(pylearn(input(open_kind(Link))), Place))),
    pairs_keys(Placed, Links),
    findall(Child-Parent, member(kind_of(Child, Parent), Links), Upward),
    findall(Parent-Child, member(kind_of(Child, Parent), Links), Downward),
    adjacency(Upward, Up),
    adjacency(Downward, Down),
    assoc_to_keys(Up, Kinds),
    empty_assoc(Unvisited),
    foldl(visit(Up, Placed, []), Kinds, Unvisited, _).

adjacency(Edges, Graph) :-
    sort(Edges, Sorted),
    group_pairs_by_key(Sorted, Groups),
    ord_list_to_assoc(Groups, Graph).

% Depth-first search. A kind is `open` while it is on Path, so meeting an open kind closes a cycle.
visit(Up, Placed, Path, Kind, Marks0, Marks) :-
    (   get_assoc(Kind, Marks0, Mark)
    ->  (   Mark == open
        ->  report_cycle(Kind, Path, Placed)
        ;   Marks = Marks0
        )
    ;   put_assoc(Kind, Marks0, open, Marks1),
        neighbours(Up, Kind, Parents),
        foldl(visit(Up, Placed, [Kind|Path]), Parents, Marks1, Marks2),
        put_assoc(Kind, Marks2, done, Marks)
    ).

% The place given is that of the cycle's last stated link: the one that closed it.
report_cycle(Kind, Path, Placed) :-
    once(append(Above, [Kind|_], Path)),
    reverse([Kind|Above], Upward),
    Cycle = [Kind|Upward],
    reverse(Placed, LatestFirst),
    once(( member(kind_of(Child, Parent)-Place, LatestFirst),
           append(_, [Child, Parent|_], Cycle)
         )),
    throw(error(pylearn(input(kind_cycle(Cycle))), Place)).

%!  parents(+Hierarchy, +Kind, -Parents:ordset) is det.
%!  children(+Hierarchy, +Kind, -Children:ordset) is det.
%
%   The kinds one link above, or one link below, Kind.

parents(kinds(Up, _), Kind, Parents) :-
    neighbours(Up, Kind, Parents).

children(kinds(_, Down), Kind, Children) :-
    neighbours(Down, Kind, Children).

neighbours(Graph, Kind, Neighbours) :-
    (   get_assoc(Kind, Graph, Found)
    ->  Neighbours = Found
    ;   Neighbours = []
    ).

%!  ancestors(+Hierarchy, +Kind, -Ancestors:ordset) is det.
%!  descendants(+Hierarchy, +Kind, -Descendants:ordset) is det.
%
%   Kind itself and every kind above it, or below it.

ancestors(kinds(Up, _), Kind, Ancestors) :-
    reachable(Up, [Kind], Ancestors).

descendants(kinds(_, Down), Kind, Descendants) :-
    reachable(Down, [Kind], Descendants).

reachable(Graph, Starts, Reached) :-
    empty_assoc(None),
    foldl(reach(Graph), Starts, None, Seen),
    assoc_to_keys(Seen, Reached).

reach(Graph, Kind, Seen0, Seen) :-
    (   get_assoc(Kind, Seen0, _)
    ->  Seen = Seen0
    ;   put_assoc(Kind, Seen0, seen, Seen1),
        neighbours(Graph, Kind, Next),
        foldl(reach(Graph), Next, Seen1, Seen)
    ).

%!  is_kind_of(+Hierarchy, +Kind, +Ancestor) is semidet.
%
%   Kind is Ancestor, or lies below it.

is_kind_of(Hierarchy, Kind, Ancestor) :-
    ancestors(Hierarchy, Kind, Ancestors),
    ord_memberchk(Ancestor, Ancestors).

%!  most_specific(+Hierarchy, +Kinds:list, -Specific:ordset) is det.
%!  most_general(+Hierarchy, +Kinds:list, -General:ordset) is det.
%
%   Those of Kinds that have none of the others below them, or above them.

most_specific(kinds(Up, _), Kinds, Specific) :-
    unreached(Up, Kinds, Specific).

most_general(kinds(_, Down), Kinds, General) :-
    unreached(Down, Kinds, General).

unreached(Graph, Kinds, Unreached) :-
    sort(Kinds, Set),
    findall(Next, ( member(Kind, Set), neighbours(Graph, Kind, All), member(Next, All) ), Starts),
    reachable(Graph, Starts, Reached),
    ord_subtract(Set, Reached, Unreached).

%!  nearest_common_ancestors(+Hierarchy, +Kinds:list, -Nearest:ordset) is det.
%
%   The most specific kinds that all of Kinds, a non-empty list, are kinds of. There may be none,
%   and with several parents there may be more than one.
%
%       ?- hierarchy([kind_of(square, polygon), kind_of(triangle, polygon)], H),
%          nearest_common_ancestors(H, [square, triangle], Nearest).
%       Nearest = [polygon].

nearest_common_ancestors(Hierarchy, Kinds, Nearest) :-
    maplist(ancestors(Hierarchy), Kinds, Sets),
    ord_intersection(Sets, Common),
    most_specific(Hierarchy, Common, Nearest).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(kind_cycle([Kind|Above])))) -->
    [ 'the kinds form a cycle: ~q'-[Kind] ],
    cycle(Above),
    [ '. Remove one of these kind_of/2 links.' ].
prolog:error_message(pylearn(input(open_kind(Link)))) -->
    { copy_term(Link, Shown),
      numbervars(Shown, 0, _, [singletons(true)])
    },
    [ '~W has a variable for a kind. Start the name in lower case, or quote it.'-
      [Shown, [quoted(true), numbervars(true), spacing(next_argument)]]
    ].

cycle([]) --> [].
cycle([Kind|Kinds]) --> [ ' -> ~q'-[Kind] ], cycle(Kinds).
