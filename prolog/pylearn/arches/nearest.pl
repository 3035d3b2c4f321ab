:- module(pylearn_arches_nearest,
          [ nearest_mapping/6           % +Background, +Links, +Scene, +Fixed, +Width, -Mapping
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, clumped/2, max_member/2, member/2, nth1/3, selectchk/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3]).
:- use_module(description, [mapped_link/3]).
:- use_module(index, [table_goal/3]).
:- use_module(links, [links_parts/2, weaker_links/3]).
:- use_module(scene, [part_links/3, scene_size/2, scene_tables/3]).

:- set_prolog_flag(optimise, true).

/** <module> The mapping with the fewest differences

Beam search, one part of the description at a time. A mapping pays for each link that it loses,
and less for one that holds after a climb. To look ahead, it also pays for each role of a part,
such as "supports something", that the scene's part does not play. Among equals it takes the part
with the fewest links, which wastes least. The search is a heuristic: the learner checks whatever
it concludes from it.
*/

%!  nearest_mapping(+Background, +Links, +Scene, +Fixed, +Width:integer, -Mapping) is det.
%
%   Mapping extends the mapping Fixed, one to one, so that much of Links holds in Scene. It leaves
%   a part out only if the scene has none left. The beam is narrower than Width for large scenes.

nearest_mapping(Background, Links, Scene, Fixed, Width, Mapping) :-
    findall(Weighted, ( member(Link, Links), weighted(Background, Link, Weighted) ), Claims),
    links_parts(Links, Parts),
    scene_size(Scene, Count),
    findall(Offer, ( between(1, Count, Image), offer(Scene, Image, Offer) ), Offers),
    partition(joins, Claims, Joins, Properties),
    pairs_keys(Fixed, First),
    connected_order(Parts, Joins, First, Order),
    length(Parts, Depth),
    Beam is max(1, min(Width, 300 * Width // max(1, Depth * Count))),
    Problem = problem(Scene, Properties, Offers, Fixed, Beam),
    foldl(extend(Problem), Order, state([], Joins, [0-[]]), state(Placed, _, [_-Images|_])),
    pairs_keys_values(Pairs, Placed, Images),
    include(is_mapped, Pairs, Mapped),
    sort(Mapped, Mapping).

% A link is worth 1,200. If it can climb, its weaker forms share half of that.
weighted(Background, Link, Claim-Weight) :-
    weaker_links(Background, Link, Weaker),
    (   Weaker == []
    ->  Claim-Weight = Link-1200
    ;   (   Claim-Weight = Link-600
        ;   length(Weaker, Count),
            Weight is max(1, 600 // Count),
            member(Claim, Weaker)
        )
    ).

joins(Link-_) :-
    joining(Link).

joining(_-[_, _|_]).

% The image 0 means that the part is left out.
is_mapped(_-Image) :-
    Image > 0.

offer(Scene, Part, offer(Part, Roles, Degree)) :-
    part_links(Scene, Part, Links),
    findall(Shape-Position, ( member(Shape-Parts, Links), nth1(Position, Parts, Part) ), Found),
    msort(Found, Roles),
    include(joining, Links, Joins),
    length(Joins, Degree).

% After First, always the part with the most links to those before it. Among equals, and so at the
% start, the one whose number of links is rarest, which is the easiest to recognise.
connected_order(Parts, Joins, First, Order) :-
    findall(Part-Other,
            ( member((_-Joined)-_, Joins), member(Part, Joined), member(Other, Joined) ),
            Edges),
    msort(Edges, Sorted),
    group_pairs_by_key(Sorted, Neighbours),
    findall(Degree, ( member(_-Others, Neighbours), length(Others, Degree) ), Degrees),
    msort(Degrees, Ascending),
    clumped(Ascending, Frequencies),
    maplist(waiting(Neighbours, Frequencies), Parts, Waiting),
    take_parts(Waiting, First, Order).

waiting(Neighbours, Frequencies, Part, waiting(0, Rarity-Degree, Part, Others)) :-
    (   memberchk(Part-Others, Neighbours)
    ->  length(Others, Degree),
        memberchk(Degree-Frequency, Frequencies),
        Rarity is 1 / float(Frequency)
    ;   Rarity-Degree-Others = 0.0-0-[]
    ).

take_parts([], _, []).
take_parts([Some|More], First, [Part|Order]) :-
    Next = waiting(_, _, Part, _),
    (   First = [Part|Later]
    ->  true
    ;   max_member(Next, [Some|More]),
        Later = []
    ),
    selectchk(Next, [Some|More], Rest0),
    maplist(count_link(Part), Rest0, Rest),
    take_parts(Rest, Later, Order).

count_link(Placed, waiting(Links0, Rank, Part, Others), waiting(Links, Rank, Part, Others)) :-
    (   memberchk(Placed, Others)
    ->  Links is Links0 + 1
    ;   Links = Links0
    ).

% A state holds the parts placed, latest first; the joins not yet paid for; and the beam, a list of
% Cost-Images.
extend(problem(Scene, Properties, Offers, Fixed, Width), Part,
       state(Placed, Joins0, Beam0), state([Part|Placed], Joins, Beam)) :-
    pairs_keys_values(Mapping, [Part|Placed], [Image|Images]),
    partition(within(Mapping), Joins0, Due, Joins),
    maplist(check(Scene, Mapping), Due, Checks),
    append(Properties, Joins, Claims),
    choices(Part, Claims, Offers, Fixed, Choices),
    findall(Cost-[Image|Images],
            ( member(Cost0-Images, Beam0),
              member(Image-Own, Choices),
              ( Image =:= 0 -> true ; \+ memberchk(Image, Images) ),
              Cost1 is Cost0 + Own,
              pay(Checks, Cost1, Cost)
            ),
            Extended),
    keysort(Extended, Sorted),
    length(Best, Width),
    (   append(Best, _, Sorted)
    ->  Beam = Best
    ;   Beam = Sorted
    ).

% Choices pairs each image that Part may take with the price of the roles that it lacks.
choices(Part, Claims, Offers, Fixed, Choices) :-
    findall((Shape-Position)-Share,
            ( member((Shape-Parts)-Weight, Claims),
              nth1(Position, Parts, Part),
              length(Parts, Sharers),
              Share is Weight // Sharers
            ),
            Found),
    msort(Found, Roles),
    (   memberchk(Part-Image, Fixed)
    ->  Choices = [Image-0]
    ;   findall(Image-Price,
                ( member(offer(Image, Played, Degree), Offers),
                  lacking(Roles, Played, Degree, Price)
                ),
                Choices, [0-Absence]),
        lacking(Roles, [], 500, Absence)
    ).

lacking([], _, Price, Price).
lacking([Role-Weight|Roles], Played, Price0, Price) :-
    (   Played = [First|Rest],
        First @=< Role
    ->  (   First == Role
        ->  lacking(Roles, Rest, Price0, Price)
        ;   lacking([Role-Weight|Roles], Rest, Price0, Price)
        )
    ;   Price1 is Price0 + Weight,
        lacking(Roles, Played, Price1, Price)
    ).

within(Mapping, Link-_) :-
    mapped_link(Mapping, Link, _).

check(Scene, Mapping, Link-Weight, Goal-Weight) :-
    mapped_link(Mapping, Link, Shape-Images),
    scene_tables(Scene, [Shape], [Table]),
    table_goal(Table, Images, Goal).

pay([], Cost, Cost).
pay([Goal-Weight|Checks], Cost0, Cost) :-
    (   call(Goal)
    ->  pay(Checks, Cost0, Cost)
    ;   Cost1 is Cost0 + Weight,
        pay(Checks, Cost1, Cost)
    ).
