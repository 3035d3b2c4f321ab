:- module(pylearn_arches_standalone,
          [ concept_parts/2,            % +Facts, -Parts
            concept_in_range/2          % +Value, +Range
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).

/** <module> What it means for a link to hold in a scene

Every exported concept carries a copy of this file from the row of dashes on, so that it runs in
plain SWI-Prolog. The export adds the facts of concept_kind_of/2 and concept_symmetric/1.
*/

:- dynamic concept_kind_of/2, concept_symmetric/1.

%!  concept_parts(+Facts:list, -Parts:ordset) is det.
%
%   The parts of a scene. Every other argument of its facts is a value, such as `red`.

%!  concept_in_range(+Value, +Range) is semidet.
%
%   Range is `between(Low, High)` or `one_of(Values)`, and Value lies in it.

% ----
% A part is whatever stands first in a fact. In a bare graph, which has no is_a/2 and no facts of
% one argument, every argument is a part.
concept_parts(Facts, Parts) :-
    (   member(Named, Facts),
        ( Named = is_a(_, _) ; functor(Named, _, 1) )
    ->  Position = 1
    ;   true
    ),
    findall(Part, ( member(Fact, Facts), compound(Fact), arg(Position, Fact, Part) ), Found),
    sort(Found, Parts).

concept_in_range(Value, between(Low, High)) :-
    number(Value), number(Low), number(High),
    Low =< Value, Value =< High.
concept_in_range(Value, one_of(Values)) :-
    is_list(Values),
    memberchk(Value, Values).

% Scene holds the facts with each argument marked part(_) or value(_), symmetric ones both ways.
concept_scene(Facts, Scene) :-
    concept_parts(Facts, Parts),
    findall(Link, concept_link(Facts, Parts, Link), Links),
    sort(Links, Scene).

concept_link(_, Parts, part-[part(Part)]) :-
    member(Part, Parts).
concept_link(Facts, _, is_a-[part(Part), value(Kind)]) :-
    member(is_a(Part, Kind), Facts).
concept_link(Facts, Parts, Name-Either) :-
    member(Fact, Facts),
    Fact \= is_a(_, _),
    Fact =.. [Name|Arguments],
    maplist(concept_mark(Parts), Arguments, Marked),
    (   Either = Marked
    ;   concept_symmetric(Name),
        append([X, Y], Rest, Marked),
        Either = [Y, X|Rest]
    ).

concept_mark(Parts, Argument, Marked) :-
    (   memberchk(Argument, Parts)
    ->  Marked = part(Argument)
    ;   Marked = value(Argument)
    ).

concept_holds(Scene, Link) :-
    Link =.. [Name|Wanted],
    member(Name-Found, Scene),
    maplist(concept_fits, Found, Wanted).

concept_fits(part(Part), part(Part)).
concept_fits(value(Value), value(Wanted)) :-
    concept_climbs([Value], [Value], Wanted).

% Visits each ancestor once, however many paths lead to it.
concept_climbs([Kind|Waiting], Seen, Wanted) :-
    (   ( Kind == Wanted ; concept_in_range(Kind, Wanted) )
    ->  true
    ;   findall(Parent, ( concept_kind_of(Kind, Parent), \+ memberchk(Parent, Seen) ), Parents),
        append(Parents, Waiting, Next),
        append(Parents, Seen, Known),
        concept_climbs(Next, Known, Wanted)
    ).
