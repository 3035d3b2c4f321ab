:- module(pylearn_arches_description,
          [ is_model/1,                 % @Term
            model_description/3,        % +Style, +Model, -Description
            description_shapes/2,       % +Description, -Shapes
            description_literals/5,     % +Options, :Literal, +Description, -Mapping, -Literals
            with_tables_matcher/6,      % +Options, +Description, +Shapes, +Sample, -Matcher, :Goal
            with_description/5,         % +Options, +Description, +Sample, -Test, :Goal
            embedding/3,                % +Test, +Scene, -Mapping
            embeddings/3,               % +Test, +Scene, -Mappings
            describes/2,                % +Test, +Example
            described/4,                % +Options, +Description, +Examples, -Described
            mapped_link/3               % +Mapping, +Link, -Mapped
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, member/2, nextto/3, sum_list/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module('../matcher', [match/3, matches/3, with_matcher/4]).
:- use_module(index, [table_goal/3, table_size/2]).
:- use_module(links, [links_parts/2]).
:- use_module(scene, [scene_tables/3]).
:- use_module(symmetry, [interchangeable/3]).

/** <module> Descriptions, and the scenes that they describe

A description is `description(Required, Bans)`. It describes a scene when some one-to-one mapping
of its parts makes every link in Required hold, and breaks none of Bans. A mapping is an ordered
list of `Part-ScenePart`.

A ban is a list of extras, and is broken when all of them hold. An extra is `[Link]`, or
`[Link, Property]` where Link names the `outside` part and Property says what that part is like.

A model is `model(Required, Musts, Blames)`. Musts and Blames list the groups of links and of
extras that were blamed together for a near miss. The radical style takes each member of a group
to matter. The cautious style takes at least one to.

An example is `example(Label, Id, Scene)`.
*/

:- meta_predicate
    description_literals(+, 2, +, -, -),
    with_tables_matcher(+, +, +, +, -, 0),
    with_description(+, +, +, -, 0).

%!  is_model(@Term) is semidet.
%
%   Term is a well-formed model, or `none`.

is_model(Term) :-
    ground(Term),
    (   Term = model(Required, Musts, Blames)
    ->  maplist(is_link(integer), Required),
        maplist(each(among(Required)), Musts),
        links_parts(Required, Parts),
        maplist(each(each(is_link(among([outside|Parts])))), Blames)
    ;   Term == none
    ).

each(Test, [First|Rest]) :-
    maplist(Test, [First|Rest]).

among(List, Element) :-
    memberchk(Element, List).

is_link(IsPart, shape(Name, Slots)-Parts) :-
    atom(Name),
    exclude(subsumes_term(value(_)), Slots, Holes),
    maplist(is_hole(IsPart), Holes, Parts).

is_hole(IsPart, part, Part) :-
    call(IsPart, Part),
    Part @> 0.

%!  model_description(+Style, +Model, -Description) is semidet.
%
%   What Model asks of a scene. Musts ask for no more than plain links do. Fails for `none`.

model_description(cautious, model(Required, _, Blames), description(Required, Blames)).
model_description(radical, model(Required, _, Blames), description(Required, Bans)) :-
    findall([Extra], ( member(Group, Blames), member(Extra, Group) ), Bans).

%!  description_shapes(+Description, -Shapes:ordset) is det.
%
%   The shapes whose tables it takes to match Description.

description_shapes(description(Required, Bans), Shapes) :-
    append(Bans, Extras),
    append([Required|Extras], Links),
    pairs_keys(Links, All),
    sort(All, Shapes).

%!  description_literals(+Options, :Literal, +Description, -Mapping, -Literals:list) is det.
%
%   Description as literals for the matcher, over the variables in Mapping. For a link whose parts
%   are variables, call(Literal, Link, relation(Goal, Size)) says how to look it up.

description_literals(Options, Literal, description(Required, Bans), Mapping, Literals) :-
    links_parts(Required, Parts),
    pairs_keys_values(Mapping, Parts, _),
    maplist(link_literal(Literal, Mapping), Required, Relations),
    maplist(ban_literal(Literal, Mapping), Bans, Tests),
    option(background(Background), Options),
    interchangeable(Background, description(Required, Bans), Classes),
    findall(X-Y, ( member(Class, Classes), nextto(X, Y, Class) ), Neighbours),
    maplist(order_literal(Mapping), Neighbours, Orders),
    append([Relations, Orders, Tests], Literals).

order_literal(Mapping, First-Second, test(X @< Y)) :-
    images([First, Second], Mapping, [X, Y]).

link_literal(Literal, Mapping, Link, Relation) :-
    mapped_link(Mapping, Link, Open),
    call(Literal, Open, Relation).

ban_literal(Literal, Mapping, Extras, test(\+ Broken)) :-
    foldl(extra_goals(Literal, Mapping), Extras, Goals, []),
    comma_list(Broken, Goals).

extra_goals(Literal, Mapping, Links) -->
    foldl(link_goal(Literal, [outside-Other|Mapping]), Links),
    (   { Links = [_-Parts|_], memberchk(outside, Parts) }
    ->  foldl(other_than(Other), Mapping)
    ;   []
    ).

link_goal(Literal, Mapping, Link) -->
    { link_literal(Literal, Mapping, Link, relation(Goal, _)) },
    [ Goal ].

other_than(Other, _-Variable) --> [ Other \== Variable ].

%!  mapped_link(+Mapping, +Link, -Mapped) is semidet.
%
%   Mapped is Link among the scene's parts. Fails if Mapping leaves one of its parts out.

mapped_link(Mapping, Shape-Parts, Shape-Images) :-
    images(Parts, Mapping, Images).

images([], _, []).
images([Part|Parts], Mapping, [Image|Images]) :-
    memberchk(Part-Found, Mapping),
    Image = Found,
    images(Parts, Mapping, Images).

%!  with_tables_matcher(+Options, +Description, +Shapes, +Sample:list, -Matcher, :Goal) is semidet.
%
%   Runs Goal once. Matcher takes a scene's tables for Shapes, and gives a mapping. Sample holds
%   one scene's tables, which guide the order of matching.

with_tables_matcher(Options, Description, Shapes, Sample, Matcher, Goal) :-
    maplist(table_size, Sample, Sizes),
    pairs_keys_values(Slots, Tables, Sizes),
    pairs_keys_values(ByShape, Shapes, Slots),
    ord_list_to_assoc(ByShape, Lookup),
    description_literals(Options, table_literal(Lookup), Description, Mapping, Literals),
    pairs_values(Mapping, Variables),
    option(budget(Budget), Options),
    option(embeddings(Max), Options, 24),
    sum_list(Sizes, Rows),
    Stall is min(Budget, 20 000 + 1000 * Rows),     % about what constraint search takes to start
    with_matcher(query(Tables, Mapping, Literals),
                 [one_to_one(Variables), solutions(Max), stall(Stall), budget(Budget)],
                 Matcher, Goal).

table_literal(Lookup, Shape-Parts, relation(Goal, Size)) :-
    get_assoc(Shape, Lookup, Table-Size),
    table_goal(Table, Parts, Goal).

%!  with_description(+Options, +Description, +Sample, -Test, :Goal) is semidet.
%
%   Runs Goal once, with Description compiled into Test for scenes like Sample.

with_description(Options, Description, Sample, test(Shapes, Matcher), Goal) :-
    description_shapes(Description, Shapes),
    scene_tables(Sample, Shapes, Tables),
    with_tables_matcher(Options, Description, Shapes, Tables, Matcher, Goal).

%!  embedding(+Test, +Scene, -Mapping) is semidet.
%!  embeddings(+Test, +Scene, -Mappings:list) is det.
%
%   One mapping under which Scene satisfies the description, or as many as the option
%   embeddings(Max) allowed: two dozen by default.

embedding(test(Shapes, Matcher), Scene, Mapping) :-
    scene_tables(Scene, Shapes, Tables),
    match(Matcher, Tables, Mapping).

embeddings(test(Shapes, Matcher), Scene, Mappings) :-
    scene_tables(Scene, Shapes, Tables),
    matches(Matcher, Tables, Mappings).

%!  describes(+Test, +Example) is semidet.
%!  described(+Options, +Description, +Examples:list, -Described:list) is det.
%
%   Whether one example satisfies the description, and which of several do.

describes(Test, example(_, _, Scene)) :-
    embedding(Test, Scene, _).

described(Options, Description, Examples, Described) :-
    (   Examples = [example(_, _, Sample)|_]
    ->  with_description(Options, Description, Sample, Test,
                         include(describes(Test), Examples, Described))
    ;   Described = []
    ).
