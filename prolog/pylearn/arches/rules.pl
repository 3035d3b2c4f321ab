:- module(pylearn_arches_rules,
          [ update/5,                   % +Options, +Label, +Difference, -Rule, -Update
            authored/1,                 % +Options
            may_forbid/2,               % +Options, +Extra
            generalise/7                % +Options, +Scene, +Mapping, +Differences, +Required0, ...
          ]).
:- use_module(library(apply), [convlist/3, foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(differences, [holds_under/3]).
:- use_module(links, [fact_link/3, link_fact/3, strongest_links/3, weaker_links/3]).

/** <module> From differences to updates

An author's update_rule/4, in the module that the option rules(Module) names, is tried before the
standard rules. It sees links as facts, whose parts are `part(N)` or `outside`.
*/

%   standard_rule(?Label, ?Difference, ?Rule, ?Update)

standard_rule(neg, missing(_),    require_link, require).
standard_rule(neg, changed(_, _), require_link, require).
standard_rule(neg, extra(_),      forbid_link,  forbid).
standard_rule(pos, missing(_),    drop_link,    drop).
standard_rule(pos, changed(_, _), climb_tree,   climb).

%   alternative(?Standard, ?Update): what an author's rule may do instead.

alternative(Update,  Update).
alternative(require, ignore).
alternative(forbid,  ignore).
alternative(climb,   drop).
alternative(climb,   replace(_)).
alternative(drop,    replace(_)).

%!  update(+Options, +Label, +Difference, -Rule, -Update) is semidet.
%
%   The first rule for Difference in a scene labelled `pos` or `neg`, and what it says to do.

update(Options, Label, Difference, Rule, Update) :-
    once(standard_rule(Label, Difference, StandardRule, Standard)),
    (   authored(Options),
        option(rules(Module), Options),
        public_difference(Difference, Public),
        Module:update_rule(Name, Label, Public, Chosen)
    ->  (   ground(Name-Chosen),
            alternative(Standard, Chosen)
        ->  Rule-Update = Name-Chosen
        ;   findall(Allowed, alternative(Standard, Allowed), Choices),
            throw(error(pylearn(input(update_rule(Name, Public, Chosen, Choices))), _))
        )
    ;   Rule-Update = StandardRule-Standard
    ).

%!  authored(+Options) is semidet.
%
%   An author has supplied update rules.

authored(Options) :-
    option(rules(Module), Options),
    current_predicate(Module:update_rule/4).

% A changed link is a missing link too, for a rule that does not care what stands in its place.
public_difference(changed(Link, Found), changed(Fact, Other)) :-
    public_fact(Link, Fact),
    public_fact(Found, Other).
public_difference(changed(Link, _), missing(Fact)) :-
    public_fact(Link, Fact).
public_difference(missing(Link), missing(Fact)) :-
    public_fact(Link, Fact).
public_difference(extra(Links), extra(Conjunction)) :-
    maplist(public_fact, Links, Facts),
    comma_list(Conjunction, Facts).

public_fact(Link, Fact) :-
    link_fact(public_part, Link, Fact).

public_part(Part, Argument) :-
    (   Part == outside
    ->  Argument = outside
    ;   Argument = part(Part)
    ).

numbered_part(part(Part), Part).

%!  may_forbid(+Options, +Extra) is semidet.
%
%   No rule says to ignore Extra in a near miss, or the link that it qualifies.

may_forbid(Options, [Link|Properties]) :-
    update(Options, neg, extra([Link]), _, forbid),
    (   Properties == []
    ->  true
    ;   update(Options, neg, extra([Link|Properties]), _, forbid)
    ).

%!  generalise(+Options, +Scene, +Mapping, +Differences, +Required0, -Required, -Changes) is det.
%
%   Required is Required0 made to hold in Scene, a positive, under Mapping. Changes has a
%   `Rule-replace(Link, Links)` for each link that was lost. A dropped link is replaced by `[]`.

generalise(Options, Scene, Mapping, Differences, Required0, Required, Changes) :-
    convlist(replacement(Options, Scene, Mapping), Differences, Changes),
    foldl(replace, Changes, Required0-[], Kept-Added),
    append(Kept, Added, Links),
    option(background(Background), Options),
    strongest_links(Background, Links, Required).

replacement(Options, Scene, Mapping, Difference, Rule-replace(Link, Links)) :-
    update(Options, pos, Difference, Chosen, Update),
    arg(1, Difference, Link),
    option(background(Background), Options),
    (   Update = replace(Fact)
    ->  (   callable(Fact),
            fact_link(numbered_part, Fact, New),
            holds_under(Scene, Mapping, New)
        ->  Links = [New]
        ;   throw(error(pylearn(input(replacement(Chosen, Fact))), _))
        )
    ;   Update == drop,
        Chosen \== drop_link
    ->  Links = []
    ;   weaker_links(Background, Link, Weaker),
        include(holds_under(Scene, Mapping), Weaker, Common),
        strongest_links(Background, Common, Links)
    ),
    (   Chosen-Links == climb_tree-[]
    ->  Rule = drop_link
    ;   Rule = Chosen
    ).

replace(_-replace(Link, Links), Kept0-Added0, Kept-Added) :-
    ord_del_element(Kept0, Link, Kept),
    append(Links, Added0, Added).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(update_rule(Name, Difference, Update, Choices)))) -->
    { term_variables(Name-Update-Choices, Variables),
      maplist(=('$VAR'('_')), Variables)
    },
    [ 'the update rule ~q answers ~q with ~q. Its name and its update must be ground, and the \c
       update one of ~q.'-[Name, Difference, Update, Choices]
    ].
prolog:error_message(pylearn(input(replacement(Name, Fact)))) -->
    [ 'the update rule ~q gives ~q, which does not hold in the scene. A replacement must cover \c
       the scene\'s link as well as the model\'s.'-[Name, Fact]
    ].
