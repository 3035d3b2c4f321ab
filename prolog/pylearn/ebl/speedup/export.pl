:- module(pylearn_ebl_speedup_export,
          [ with_plan/5,                % +Module, +Plan, -Trial, -Hit, :Use
            program_text/4              % +Module, +Plans, +Criterion, -Text
          ]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(listing), [portray_clause/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../engine/privacy', [public_term/2]).
:- use_module('../../proofs/control', [conjunction/2]).
:- use_module('../../proofs/program', [fact_body/1]).
:- use_module('../criterion', [unfoldable/3]).
:- use_module('../runtime', [learned_clauses/3]).
:- use_module('../traits', [has_trait/2, reached_predicates/2]).
:- use_module(copies, [copied_program/5]).
:- use_module(trie, [shared_prefixes/5]).

/** <module> The sped-up program

Goals of one kind have a plan, `plan(Kind, Rules, Changes)`. Kind is `kind(Goal, Outputs, Cost)`:
the general goal, its variables that the samples leave unbound, and the most inferences that the
theory took on a sample. learned_once/1 tries the rules, and then the theory, or its copy with
Changes as in copies.pl.

Rules and copies can raise an error or loop where the theory would not. So errors are caught, and
what might loop runs under a limit. Either way the theory gives the answer.
*/

:- meta_predicate with_plan(+, +, -, -, 0).

%!  with_plan(+Module, +Plan, -Trial:atom, -Hit, :Use) is semidet.
%
%   Call Use once, while the program for Plan is loaded in the new module Trial. Hit is `Goal-Test`,
%   where Test succeeds in Trial if a rule answers Goal.

with_plan(Module, Plan, Trial, Hit, Use) :-
    plan_terms(Module, [Plan], [Hit], Terms),
    with_output_to(string(Text), write_program(Terms)),
    gensym(pylearn_trial_, Trial),
    set_module(Trial:base(Module)),
    setup_call_cleanup(open_string(Text, Stream),
                       ( load_files(Trial:Trial, [stream(Stream)]), once(Use) ),
                       ( close(Stream), abolish_module_tables(Trial), unload_file(Trial) )).

plan_terms(Module, Plans, Hits, Terms) :-
    foldl(plan_part(Module), Plans, Parts, 1, _),
    findall(Hit, member(part(Hit, _, _), Parts), Hits),
    findall(Entry, member(part(_, Entry, _), Parts), Entries),
    findall(Term, ( member(part(_, _, Helpers), Parts), member(Term, Helpers) ), AllHelpers),
    append([Entries, [(learned_once(Goal) => once(Goal))], AllHelpers], Terms).

plan_part(Module, plan(Kind, Rules, Changes), part(Goal-Hit, Entry, Helpers), Number, Next) :-
    Kind = kind(Goal, _, _),
    atom_concat(learned_, Number, Prefix),
    rule_part(Rules, Module, Kind, Prefix, Hit, RuleTerms),
    fallback_part(Changes, Module, Kind, Prefix, Fallback, CopyTerms),
    (   Rules == []
    ->  Entry = (learned_once(Goal) => Fallback)
    ;   Entry = (learned_once(Goal) => ( Hit -> true ; Fallback ))
    ),
    append(RuleTerms, CopyTerms, Helpers),
    Next is Number + 1.

rule_part([], _, _, _, fail, []).
rule_part([Rule|Rules], Module, kind(Goal, Outputs, Cost), Prefix, Hit, Terms) :-
    shared_prefixes(Module, [Rule|Rules], Outputs, Goal, Body),
    helper_head(Prefix, rules, Goal, Head),
    (   has_trait(Module:Body, unbounded)
    ->  inference_limit(Cost, Limit),
        Hit = (learned_attempt(Head, Limit, Outcome), Outcome == true)
    ;   Hit = catch(Head, error(_, _), fail)
    ),
    Terms = [ (:- set_prolog_flag(optimise, true)),
              (Head :- Body),
              (:- set_prolog_flag(optimise, false))
            ].

fallback_part(changes([], []), _, kind(Goal, _, _), _, (Goal -> true), []) :-
    !.
fallback_part(Changes, Module, kind(Goal, _, Cost), Prefix, Fallback, [(Head :- Call)|Terms]) :-
    copied_program(Module:Goal, Changes, Prefix, Call, Terms),
    helper_head(Prefix, copy, Goal, Head),
    inference_limit(Cost, Limit),
    Fallback = ( learned_attempt(Head, Limit, Outcome),
                 ( Outcome == unknown -> once(Goal) ; Outcome == true )
               ).

% The limit must also leave room to autoload a library, which cannot be interrupted safely.
inference_limit(Cost, Limit) :-
    Limit is 10 * Cost + 1_000_000.

helper_head(Prefix, Role, Goal, Head) :-
    term_variables(Goal, Arguments),
    atomic_list_concat([Prefix, Role], '_', Name),
    Head =.. [Name|Arguments].

write_program(Terms) :-
    findall(Clause, runtime_clause(Clause), Runtime),
    append([ [ (:- use_module(library(lists), [])),
               (:- use_module(library(pairs), [])),
               (:- use_module(library(terms), [])),
               (:- style_check([-singleton, -no_effect])),
               (:- set_prolog_flag(double_quotes, string)),
               (:- current_prolog_flag(optimise_unify, Old), nb_setval(learned_flag, Old)),
               (:- set_prolog_flag(optimise_unify, false))
             ],
             Runtime,
             Terms,
             [(:- nb_getval(learned_flag, Old), set_prolog_flag(optimise_unify, Old))]
           ],
           Program),
    maplist(write_clause, Program).

% portray_clause/3 would turn the theory's own '$VAR' terms into variables.
write_clause(Term) :-
    (   sub_term(Part, Term),
        subsumes_term('$VAR'(_), Part)
    ->  format("~k .~n", [Term])
    ;   portray_clause(current_output, Term, [module(system), portray(false)])
    ).

runtime_clause((Head :- Body)) :-
    member(Name/Arity,
           [ learned_attempt/3, learned_refresh/2, learned_small/1, learned_unchanged/3,
             learned_clauses/3, learned_same_clause/2
           ]),
    functor(Head, Name, Arity),
    clause(pylearn_ebl_runtime:Head, Body).
runtime_clause((learned_fact_body(Body) :- Condition)) :-
    clause(fact_body(Body), Condition).

%!  program_text(+Module, +Plans:list, +Criterion, -Text:string) is det.
%
%   The file for plain SWI-Prolog. It defines learned_once/1 only beside the same theory.

program_text(Module, Plans, Criterion, Text) :-
    plan_terms(Module, Plans, _, Terms),
    findall(Goal, member(plan(kind(Goal, _, _), _, _), Plans), Goals),
    findall(Source, source(Module, Goals, Criterion, Source), Sources),
    Changed = ( learned_source(Head, Part, Clauses), \+ learned_unchanged(Head, Part, Clauses) ),
    Refusal = format("The clauses of ~q have changed since these rules were learned, or are not \c
                      loaded. Load the theory first, or run pylearn speedup again.", [Name/Arity]),
    append([ [(:- dynamic(learned_source/3))|Sources],
             [ (:- if(Changed)),
               (:- once(Changed), strip_module(Head, _, Plain), functor(Plain, Name, Arity),
                   print_message(error, Refusal)),
               (:- else)
             ],
             Terms,
             [(:- endif)]
           ],
           Private),
    maplist(public_term, Private, Public),
    with_output_to(string(Text),
                   ( format(":- encoding(utf8).~n~n\c
                             % Written by pylearn speedup. Load it after its theory.~n\c
                             % learned_once(Goal) gives one of the theory's answers to Goal.~n~n"),
                     write_program(Public)
                   )).

source(Module, Goals, Criterion, learned_source(Predicate, Part, Clauses)) :-
    conjunction(Goals, All),
    reached_predicates(Module:All, Predicates),
    member(Predicate, Predicates),
    (   unfoldable(Criterion, Predicate, _)
    ->  Part = clauses
    ;   Part = rules
    ),
    learned_clauses(Predicate, Part, Clauses).
