:- module(pylearn_arches_blame,
          [ specialise/7,               % +Options, +Positives, +Negatives, +Required0, ...
            tighten/4                   % +Options, +Positives, +Description, -Required
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [append/2, append/3, clumped/2, last/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets),
              [ ord_intersect/2, ord_intersection/2, ord_memberchk/2, ord_subset/2, ord_subtract/3,
                ord_union/2
              ]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, transpose_pairs/2]).
:- use_module(description, [described/4, model_description/3]).
:- use_module(differences, [extra_rank/2, only_kinds/1, plainest_extras/3, required_extras/3]).
:- use_module(links, [links_parts/2]).
:- use_module(rules, [authored/1, may_forbid/2]).
:- use_module(symmetry, [interchangeable/3, symmetric_images/4]).
:- use_module(views, [require_extra/4, shared_extras/2, unavoidable_extras/2, views/4]).

/** <module> Ruling out the negatives that have every required link

A positive stays positive while one of its views breaks no ban; a negative is ruled out once all
of its views break one. Blame is assigned afresh at each change of the model, which is how a wrong
guess gets revised.
*/

%!  specialise(+Options, +Positives, +Negatives, +Required0, +Earlier, -Required, -Blames)
%!      is semidet.
%
%   Required and Blames describe all Positives, which Required0 must, and no Negatives. Links lost
%   to a wrong mapping are restored, and extras are blamed for the rest. A lost part, or a link that
%   an author's rule may have dropped, is restored only to rule out a negative. Earlier holds the
%   groups blamed so far. Fails if blaming greedily does not get there.

specialise(Options, Positives, Negatives, Required0, Earlier, Required, Blames) :-
    views(Options, description(Required0, []), Positives, Views0),
    \+ memberchk([], Views0),
    (   authored(Options)
    ->  Required1-Views1 = Required0-Views0
    ;   add_shared(Options, Required0-Views0, Required1-Views1)
    ),
    described(Options, description(Required1, []), Negatives, Misses1),
    (   Misses1 \== [],
        tighter(Options, Positives, Required1-Views1, Tight-TightViews),
        Tight \== Required1,
        described(Options, description(Tight, []), Misses1, Fewer),
        Fewer \== Misses1
    ->  Required-Views2-Misses = Tight-TightViews-Fewer
    ;   Required-Views2-Misses = Required1-Views1-Misses1
    ),
    rule_out(Options, Required, Misses, Views2-[], Views-Needed),
    unchallenged(Options, Required, Views, Earlier, Needed, Blames).

                 /*******************************
                 *        RESTORING LINKS       *
                 *******************************/

%!  tighten(+Options, +Positives:list, +Description, -Required:ordset) is det.
%
%   Required adds links that all Positives have between the parts of Description.

tighten(Options, Positives, Description, Required) :-
    Description = description(Required0, _),
    views(Options, Description, Positives, Views),
    add_shared(Options, Required0-Views, Required-_).

add_shared(Options, Required0-Views0, Tight) :-
    shared_extras(Views0, Shared),
    foldl(add_inside(Options), Shared, Required0-Views0, Tight).

% As tighten/4, but a shared link to an outside part also brings that part in.
tighter(Options, Positives, Required0-Views0, Tight) :-
    add_shared(Options, Required0-Views0, Required1-Views1),
    shared_extras(Views1, Shared),
    (   member(Extra, Shared),
        extra_rank(Extra, _-outside),
        require_extra(Options, Extra, Required1, Required2)
    ->  views(Options, description(Required2, []), Positives, Views2),
        tighter(Options, Positives, Required2-Views2, Tight)
    ;   Tight = Required1-Views1
    ).

add_inside(Options, Extra, Required0-Views0, State) :-
    (   Extra = [_-Parts],
        \+ memberchk(outside, Parts),
        maplist(having(Extra), Views0, Views)
    ->  require_extra(Options, Extra, Required0, Required),
        State = Required-Views
    ;   State = Required0-Views0
    ).

having(Extra, Views0, Views) :-
    include(ord_memberchk(Extra), Views0, Views),
    Views \== [].

                 /*******************************
                 *        BLAMING EXTRAS        *
                 *******************************/

% The state is Views-Blames, where Views are those of the positives that no blame has spoilt. Only
% some views of each miss are listed, so the matcher has the last word.
rule_out(Options, Required, Misses0, State0, State) :-
    (   Misses0 == []
    ->  State = State0
    ;   option(style(Style), Options),
        State0 = _-Blames0,
        model_description(Style, model(Required, [], Blames0), Before),
        views(Options, Before, Misses0, AllViews),
        append(AllViews, Open),
        option(background(Background), Options),
        interchangeable(Background, description(Required, []), Classes),
        blame_views(Open, Options, Classes, State0, State1),
        State1 = _-Blames1,
        model_description(Style, model(Required, [], Blames1), After),
        described(Options, After, Misses0, Misses),
        rule_out(Options, Required, Misses, State1, State)
    ).

blame_views([], _, _, State, State).
blame_views([View|More], Options, Classes, Views0-Blames, State) :-
    unavoidable_extras(Views0, Innocent),
    maplist(suspects(Options, Innocent), [View|More], Open0),
    \+ memberchk([], Open0),
    option(style(Style), Options),
    option(background(Background), Options),
    culprits(Style, Background, Open0, Culprits),
    forbid(Style, Culprits, Group, Views0, Views1),
    (   alike_groups(Style, Background, Classes, Group, Groups),
        foldl(forbid_whole(Style), Groups, Views1, Views)
    ->  true
    ;   Groups-Views = [Group]-Views1
    ),
    exclude(breaks_any(Style, Groups), Open0, Open),
    append(Groups, Blames, Extended),
    blame_views(Open, Options, Classes, Views-Extended, State).

% The same blame for every choice among interchangeable parts.
alike_groups(cautious, Background, Classes, Group, Groups) :-
    symmetric_images(Background, Classes, Group, Groups).
alike_groups(radical, Background, Classes, Group, [Widened]) :-
    findall(Image,
            ( member(Extra, Group),
              symmetric_images(Background, Classes, [Extra], Images),
              member([Image], Images)
            ),
            Found),
    sort(Found, Widened).

forbid_whole(Style, Group, Views0, Views) :-
    maplist(sparing(Style, Group), Views0, Views).

breaks_any(Style, Groups, View) :-
    member(Group, Groups),
    breaks(Style, Group, View),
    !.

suspects(Options, Innocent, View, Suspects) :-
    ord_subtract(View, Innocent, Unseen),
    include(may_forbid(Options), Unseen, Suspects).

% Radical: the extra that explains the most misses, with all that explain just the same ones.
% Cautious: the suspects of the miss that has the fewest.
culprits(radical, Background, Open, Culprits) :-
    append(Open, All),
    msort(All, Sorted),
    clumped(Sorted, Counts),
    transpose_pairs(Counts, ByCount),
    group_pairs_by_key(ByCount, Groups),
    last(Groups, _-Commonest),
    plainest_extras(Background, Commonest, Plainest),
    Plainest = [First|_],
    include(ord_memberchk(First), Open, Explained),
    ord_intersection([Plainest|Explained], Culprits).
culprits(cautious, Background, Open, Culprits) :-
    maplist(plainest_extras(Background), Open, Choices),
    map_list_to_pairs(length, Choices, Sized),
    keysort(Sized, [_-Culprits|_]).

% Group is as much of Culprits as can be forbidden while each positive keeps a view.
forbid(cautious, Group, Group, Views0, Views) :-
    forbid_whole(cautious, Group, Views0, Views).
forbid(radical, Culprits, Group, Views0, Views) :-
    foldl(forbid_one, Culprits, Group-Views0, []-Views).

forbid_one(Extra, Group-Views0, State) :-
    (   forbid_whole(radical, [Extra], Views0, Views)
    ->  Group = [Extra|Rest],
        State = Rest-Views
    ;   State = Group-Views0
    ).

sparing(Style, Group, Views0, Views) :-
    exclude(breaks(Style, Group), Views0, Views),
    Views \== [].

breaks(radical, Group, View) :-
    ord_intersect(Group, View).
breaks(cautious, Group, View) :-
    ord_subset(Group, View).

% Once a positive has shown that extra links can be harmless, only blame that a miss needs is kept.
% Until then, the radical style keeps all of it.
unchallenged(Options, Required, Views, Earlier, Needed, Blames) :-
    (   option(style(radical), Options),
        maplist(include(only_kinds), Views, Bare),
        \+ memberchk([], Bare)
    ->  option(background(Background), Options),
        required_extras(Background, Required, Known),
        ord_union([Known|Needed], Taken),
        links_parts(Required, Parts),
        maplist(include(standing(Parts, Taken)), Earlier, Groups),
        exclude(==([]), Groups, Standing)
    ;   Standing = []
    ),
    append(Needed, Standing, All),
    sort(All, Blames).

standing(Parts, Taken, Extra) :-
    \+ only_kinds([Extra]),
    \+ ord_memberchk(Extra, Taken),
    links_parts(Extra, Named),
    ord_subset(Named, Parts).
