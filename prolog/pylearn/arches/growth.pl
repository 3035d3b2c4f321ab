:- module(pylearn_arches_growth,
          [ grown_links/4               % +Options, +Positives, +Negatives, -Required
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(description, [described/4, describes/2, with_description/5]).
:- use_module(links, [bare_part/2]).
:- use_module(views, [require_extra/4, shared_extras/2, views/4]).

/** <module> Growing a description, for scenes that are mostly clutter

Two cluttered positives share so much by chance that mapping one on the other hides the concept.
Beam search finds it from the other end: start from one part, and add one link that all positives
have at a time. Best is what lets fewest negatives through, and then what the positives have in the
fewest places, since that is least likely to be chance.

A candidate is `candidate(Rank, Required, Misses)`.
*/

%!  grown_links(+Options, +Positives:list, +Negatives:list, -Required:ordset) is nondet.
%
%   The three best sets of links found, which hold in all Positives. The first few of those should
%   be small, because they propose the links.

grown_links(Options, Positives, Negatives, Required) :-
    bare_part(1, Root),
    grow(16, [embeddings(200)|Options], Positives, [candidate(_, [Root], Negatives)], Levels),
    append(Levels, Candidates),
    findall(Count-Order-Links,
            ( member(candidate(Count-_, Links, _), Candidates),
              length(Links, Size),
              Order is -Size
            ),
            Keyed),
    sort(Keyed, Ranked),
    limit(3, member(_-_-Required, Ranked)).

grow(Depth, Options, Positives, Beam0, Levels) :-
    (   Depth > 0,
        Beam0 \== []
    ->  first(6, Positives, Sample),
        maplist(children(Options, Sample, Positives), Beam0, Nested),
        append(Nested, Children),
        sort(1, @<, Children, Distinct),    % equal ranks mostly mean one description, renumbered
        first(8, Distinct, Beam),
        Levels = [Beam|Deeper],
        Left is Depth - 1,
        grow(Left, Options, Positives, Beam, Deeper)
    ;   Levels = []
    ).

first(Count, List, First) :-
    length(Prefix, Count),
    (   append(Prefix, _, List)
    ->  First = Prefix
    ;   First = List
    ).

children(Options, Sample, Positives, candidate(_, Required0, Misses), Children) :-
    views(Options, description(Required0, []), Sample, AllViews),
    shared_extras(AllViews, Shared),
    append(AllViews, Views),
    findall(Places-Required,
            ( member(Extra, Shared),
              require_extra(Options, Extra, Required0, Required),
              in_all(Options, Required, Positives),
              include(ord_memberchk(Extra), Views, Having),
              length(Having, Places)
            ),
            Extensions),
    maplist(candidate(Options, Misses), Extensions, Children).

in_all(Options, Required, Positives) :-
    Positives = [example(_, _, Sample)|_],
    with_description(Options, description(Required, []), Sample, Test,
                     forall(member(Positive, Positives), describes(Test, Positive))).

candidate(Options, Misses0, Places-Required, candidate(Count-Places, Required, Misses)) :-
    described(Options, description(Required, []), Misses0, Misses),
    length(Misses, Count).
