:- module(pylearn_arches_views,
          [ views/4,                    % +Options, +Description, +Examples, -AllViews
            shared_extras/2,            % +AllViews, -Extras
            unavoidable_extras/2,       % +AllViews, -Extras
            require_extra/4             % +Options, +Extra, +Required0, -Required
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, last/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_intersection/2]).
:- use_module(description, [embeddings/3, mapped_link/3, with_description/5]).
:- use_module(differences, [further_extras/5, required_extras/3]).
:- use_module(links, [links_parts/2, oriented/3, strongest_links/3]).

/** <module> What scenes have beyond a description

A view is the ordered set of extras that a scene shows under one mapping that satisfies a
description. A scene may have several views, or none.
*/

%!  views(+Options, +Description, +Examples:list, -AllViews:list) is det.
%
%   AllViews has a list of views for each of Examples, of which there is at least one.

views(Options, Description, Examples, AllViews) :-
    option(background(Background), Options),
    Description = description(Required, _),
    required_extras(Background, Required, Known),
    Examples = [example(_, _, Sample)|_],
    with_description(Options, Description, Sample, Test,
                     maplist(example_views(Background, Test, Known), Examples, AllViews)).

example_views(Background, Test, Known, example(_, _, Scene), Views) :-
    embeddings(Test, Scene, Mappings),
    maplist(further_extras(Background, Known, Scene), Mappings, Found),
    sort(Found, Views).

%!  shared_extras(+AllViews:list, -Extras:ordset) is det.
%!  unavoidable_extras(+AllViews:list, -Extras:ordset) is det.
%
%   What every example shows in some view, and so may be required; and what some example shows in
%   every view, and so may not be forbidden.

shared_extras(AllViews, Extras) :-
    maplist(union, AllViews, Possible),
    ord_intersection(Possible, Extras).

unavoidable_extras(AllViews, Extras) :-
    maplist(ord_intersection, AllViews, Certain),
    union(Certain, Extras).

% Sorting is much faster than ord_union/2 on many long sets.
union(Sets, Union) :-
    append(Sets, All),
    sort(All, Union).

%!  require_extra(+Options, +Extra, +Required0, -Required) is semidet.
%
%   Required adds the links of Extra, whose outside part becomes a new one. Large scenes share links
%   without end, so this fails rather than bring in a ninth part.

require_extra(Options, Extra, Required0, Required) :-
    links_parts(Required0, Parts),
    findall(Part-Part, member(Part, Parts), Identity),
    (   length(Parts, Count),
        Count < 8,
        last(Parts, Last)
    ->  New is Last + 1,
        Mapping = [outside-New|Identity]
    ;   Mapping = Identity
    ),
    maplist(mapped_link(Mapping), Extra, Links),
    option(background(Background), Options),
    maplist(oriented(Background), Links, Oriented),
    append(Oriented, Required0, All),
    strongest_links(Background, All, Required).
