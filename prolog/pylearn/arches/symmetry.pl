:- module(pylearn_arches_symmetry,
          [ interchangeable/3,          % +Background, +Description, -Classes
            symmetric_images/4          % +Background, +Classes, +Ban, -Images
          ]).
:- use_module(library(apply), [include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, is_set/1, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2, transpose_pairs/2]).
:- use_module(links, [links_parts/2, oriented/3]).

/** <module> Parts that a description cannot tell apart

A table with twelve legs has 12! mappings that say the same. Matching takes such parts in one order
only, and what is forbidden of some of them is forbidden of all. Classes of fewer than five parts
cost little, and are left alone.
*/

%!  interchangeable(+Background, +Description, -Classes:list(ordset)) is det.
%
%   The parts of a class have the same links to the same other parts, and swapping two of them
%   leaves the bans as they are.

interchangeable(Background, description(Required, Bans), Classes) :-
    findall(Part-Role,
            ( member(Link, Required),
              Link = _-Parts,
              member(Part, Parts),
              renamed_link(Background, [Part-self], Link, Role)
            ),
            Roles),
    sort(Roles, Sorted),
    group_pairs_by_key(Sorted, ByPart),
    transpose_pairs(ByPart, ByRoles),
    group_pairs_by_key(ByRoles, Groups),
    pairs_values(Groups, Twins),
    maplist(classes(Background, Bans), Twins, Nested),
    append(Nested, All),
    include(large, All, Classes).

large([_, _, _, _, _|_]).

classes(Background, Bans, Parts, Classes) :-
    (   large(Parts)
    ->  Parts = [First|_],
        partition(swappable(Background, Bans, First), Parts, Class, Others),
        Classes = [Class|More],
        classes(Background, Bans, Others, More)
    ;   Classes = []
    ).

swappable(Background, Bans, X, Y) :-
    (   X == Y
    ->  true
    ;   maplist(renamed_ban(Background, [X-Y, Y-X]), Bans, Images),
        sort(Images, Same),
        sort(Bans, Same)
    ).

renamed_ban(Background, Renaming, Ban, Image) :-
    maplist(maplist(renamed_link(Background, Renaming)), Ban, Extras),
    sort(Extras, Image).

renamed_link(Background, Renaming, Shape-Parts, Link) :-
    maplist(renamed_part(Renaming), Parts, Images),
    oriented(Background, Shape-Images, Link).

renamed_part(Renaming, Part, Image) :-
    (   memberchk(Part-Other, Renaming)
    ->  Image = Other
    ;   Image = Part
    ).

%!  symmetric_images(+Background, +Classes:list, +Ban, -Images:ordset) is det.
%
%   Ban, and the same of the other parts in Classes. One that names over three of them stays alone.

symmetric_images(Background, Classes, Ban, Images) :-
    append(Ban, Links),
    links_parts(Links, Parts),
    findall(Part-Class,
            ( member(Part, Parts), member(Class, Classes), memberchk(Part, Class) ),
            Choices),
    (   Choices = [_, _, _, _|_]
    ->  Images = [Ban]
    ;   findall(Image,
                ( maplist(choice, Choices, Renaming),
                  pairs_values(Renaming, Chosen),
                  is_set(Chosen),
                  renamed_ban(Background, Renaming, Ban, Image)
                ),
                Found),
        sort(Found, Images)
    ).

choice(Part-Class, Part-Other) :-
    member(Other, Class).
