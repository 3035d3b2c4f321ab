:- module(pylearn_arches_differences,
          [ compare_scene/5,            % +Options, +Description, +Scene, -Mapping, -Differences
            holds_under/3,              % +Scene, +Mapping, +Link
            lost_links/5,               % +Background, +Required, +Scene, +Mapping, -Differences
            visible_extras/4,           % +Background, +Scene, +Mapping, -Extras
            required_extras/3,          % +Background, +Required, -Known
            further_extras/5,           % +Background, +Known, +Scene, +Mapping, -Extras
            scene_description/3,        % +Background, +Scene, -Required
            extra_rank/2,               % +Extra, -Rank
            only_kinds/1,               % +Extras
            plainest_extras/3           % +Background, +Extras, -Plainest
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, min_member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_subset/2, ord_subtract/3, ord_union/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3]).
:- use_module(description, [embedding/3, embeddings/3, mapped_link/3, with_description/5]).
:- use_module(links, [bare_part/2, implied_links/3, oriented/3, strongest_links/3, weaker_links/3]).
:- use_module(nearest, [nearest_mapping/6]).
:- use_module(scene, [link_holds/2, part_links/3, scene_links/2]).

/** <module> The differences between a description and a scene

Under a mapping, a difference is one of:

  - missing(Link)
    The scene lacks a required link.
  - changed(Link, Found)
    It has the link with another value, such as another kind.
  - extra(Extra)
    It has something that the description does not ask for.

All are stated over the description's parts.
*/

%!  compare_scene(+Options, +Description, +Scene, -Mapping, -Differences:list) is det.
%
%   Mapping is the nearest one, and Differences are what keeps it from satisfying Description: the
%   links that it loses, and the extras of the bans that it breaks. They are empty just when
%   Description describes Scene.

compare_scene(Options, Description, Scene, Mapping, Differences) :-
    option(background(Background), Options),
    Description = description(Required, Bans),
    (   with_description(Options, Description, Scene, Test, embedding(Test, Scene, Found))
    ->  Mapping-Differences = Found-[]
    ;   Bans \== [],
        with_description(Options, description(Required, []), Scene, Loose,
                         embeddings(Loose, Scene, Mappings)),
        maplist(broken_bans(Background, Bans, Scene), Mappings, Breaches),
        min_member(breach(_, Fewest, Found), Breaches)
    ->  Mapping-Differences = Found-Fewest
    ;   nearest_mapping(Background, Required, Scene, [], 30, Mapping),
        lost_links(Background, Required, Scene, Mapping, Lost),
        broken_bans(Background, Bans, Scene, Mapping, breach(_, Extras, _)),
        append(Lost, Extras, Differences)
    ).

broken_bans(Background, Bans, Scene, Mapping, breach(Count, Differences, Mapping)) :-
    visible_extras(Background, Scene, Mapping, Visible),
    include(within(Visible), Bans, Broken),
    ord_union(Broken, Extras),
    findall(extra(Extra), member(Extra, Extras), Differences),
    length(Differences, Count).

within(Set, Subset) :-
    ord_subset(Subset, Set).

%!  holds_under(+Scene, +Mapping, +Link) is semidet.
%
%   Link, of a description, holds between the parts that Mapping gives it in Scene.

holds_under(Scene, Mapping, Link) :-
    mapped_link(Mapping, Link, Mapped),
    once(link_holds(Scene, Mapped)).

%!  lost_links(+Background, +Required, +Scene, +Mapping, -Differences:list) is det.
%
%   A missing/1 or changed/2 difference for each of Required that does not hold.

lost_links(Background, Required, Scene, Mapping, Differences) :-
    exclude(holds_under(Scene, Mapping), Required, Lost),
    maplist(lost_link(Background, Required, Scene, Mapping), Lost, Differences).

lost_link(Background, Required, Scene, Mapping, Link, Difference) :-
    Link = shape(Name, Slots)-Parts,
    findall(shape(Name, Others)-Parts,
            ( mapped_link(Mapping, Link, _-Images),
              (   Images = [Image|_]
              ->  part_links(Scene, Image, Links)
              ;   scene_links(Scene, Links)
              ),
              member(shape(Name, Others)-Images, Links),
              maplist(alike, Slots, Others)
            ),
            Rivals),
    strongest_links(Background, Rivals, Strongest),
    (   member(Found, Strongest),
        \+ ord_memberchk(Found, Required)
    ->  Difference = changed(Link, Found)
    ;   Difference = missing(Link)
    ).

alike(part, part).
alike(value(_), value(_)).

%!  visible_extras(+Background, +Scene, +Mapping, -Extras:ordset) is det.
%
%   Everything in Scene that a description with these parts could ban, whether or not it requires
%   it instead.

visible_extras(Background, Scene, Mapping, Extras) :-
    findall(Extra, visible_extra(Background, Scene, Mapping, Extra), Found),
    sort(Found, Extras).

visible_extra(_, Scene, _, [Shape-[]]) :-
    scene_links(Scene, Links),
    member(Shape-[], Links).
visible_extra(Background, Scene, Mapping, [Link|Properties]) :-
    member(_-Image, Mapping),
    part_links(Scene, Image, Links),
    member(Shape-Images, Links),
    preimages(Images, Mapping, Other, Parts),
    Link = Shape-Parts,
    \+ bare_part(_, Link),
    oriented(Background, Link, Link),
    (   Properties = []
    ;   nonvar(Other),
        part_links(Scene, Other, Around),
        member(Property-[Other], Around),
        \+ bare_part(_, Property-_),
        Properties = [Property-[outside]]
    ).

% Other is the one part that Mapping does not reach, if there is any.
preimages([], _, _, []).
preimages([Image|Images], Mapping, Other, [Part|Parts]) :-
    (   memberchk(Found-Image, Mapping)
    ->  Part = Found
    ;   Other = Image,
        Part = outside
    ),
    preimages(Images, Mapping, Other, Parts).

%!  required_extras(+Background, +Required:ordset, -Known:ordset) is det.
%!  further_extras(+Background, +Known:ordset, +Scene, +Mapping, -Extras:ordset) is det.
%
%   Known are the extras that Required implies, and Extras the other visible ones.

required_extras(Background, Required, Known) :-
    implied_links(Background, Required, Implied),
    findall([Link], member(Link, Implied), Known).

further_extras(Background, Known, Scene, Mapping, Extras) :-
    visible_extras(Background, Scene, Mapping, Visible),
    ord_subtract(Visible, Known, Extras).

%!  scene_description(+Background, +Scene, -Required:ordset) is det.
%
%   The links that describe all of Scene, with its own numbers for parts.

scene_description(Background, Scene, Required) :-
    scene_links(Scene, Links),
    maplist(oriented(Background), Links, Oriented),
    strongest_links(Background, Oriented, Required).

%!  extra_rank(+Extra, -Rank) is det.
%
%   How readily an extra is blamed. In standard order: a link within the concept, a link to any
%   outside part, a narrower kind, and a link to an outside part of one sort.

extra_rank([shape(Name, _)-Parts|Properties], Rank) :-
    (   Properties \== []
    ->  Rank = 4-qualified
    ;   memberchk(outside, Parts)
    ->  Rank = 2-outside
    ;   Name == is_a
    ->  Rank = 3-kind
    ;   Rank = 1-inside
    ).

%!  only_kinds(+Extras:list) is semidet.
%
%   Extras holds nothing but narrower kinds.

only_kinds(Extras) :-
    forall(member(Extra, Extras), extra_rank(Extra, _-kind)).

%!  plainest_extras(+Background, +Extras:ordset, -Plainest:ordset) is semidet.
%
%   Those of Extras with the best rank, less any that is a narrower form of another. Fails if
%   there are no Extras.

plainest_extras(Background, Extras, Plainest) :-
    map_list_to_pairs(extra_rank, Extras, Ranked),
    keysort(Ranked, Sorted),
    group_pairs_by_key(Sorted, [_-Best|_]),
    exclude(narrows(Background, Best), Best, Plainest).

narrows(Background, Extras, Extra) :-
    append(Before, [Link|After], Extra),
    weaker_links(Background, Link, Weaker),
    member(General, Weaker),
    append(Before, [General|After], Broader),
    ord_memberchk(Broader, Extras),
    !.
