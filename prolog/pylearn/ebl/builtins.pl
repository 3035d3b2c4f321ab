:- module(pylearn_ebl_builtins,
          [ external_trait/2,           % +Goal, -Trait
            arithmetic_test/1,          % @Goal
            simple_test/1,              % @Goal
            collected_result/2          % @Goal, -Result
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).

/** <module> What is known about built-in and library predicates

Whatever is not listed here is taken to be impure and to have side effects, which is always safe.
traits.pl defines the traits.
*/

%!  external_trait(+Goal, -Trait) is nondet.
%
%   Goal, qualified with its home module, has Trait, apart from the goals that it calls.

external_trait(Home:Goal, Trait) :-
    functor(Goal, Name, Arity),
    (   changes_state(Name)
    ->  member(Trait, [impure, effect, state])
    ;   ( arithmetic_test(Goal) ; Name == (is) ),
        sub_term(Function, Goal),
        callable(Function),
        functor(Function, FunctionName, _),
        memberchk(FunctionName, [random, random_float, cputime, realtime])
    ->  member(Trait, [impure, effect])
    ;   ( arithmetic_test(Goal) ; memberchk(Name/Arity, [(=)/2, (is)/2, fail/0, false/0]) )
    ->  fail
    ;   logical(Name/Arity)
    ->  Trait = unbounded
    ;   ( simple_test(Goal) ; memberchk(Name, [=@=, \=@=, is_list, memberchk, string]) )
    ->  Trait = impure
    ;   ( quiet_library(Home) ; quiet_builtin(Name) ; quiet_call(Goal) )
    ->  member(Trait, [impure, unbounded])
    ;   member(Trait, [impure, unbounded, effect])
    ).

logical(Predicate) :-
    memberchk(Predicate,
              [ append/3, between/3, dif/2, last/2, length/2, max_list/2, member/2, min_list/2,
                nextto/3, nth0/3, nth1/3, permutation/2, plus/3, reverse/2, select/3, select/4,
                succ/2, sum_list/2
              ]).

changes_state(Name) :-
    memberchk(Name,
              [ abolish, assert, asserta, assertz, b_setval, consult, erase, flag, gensym,
                nb_linkarg, nb_linkval, nb_setarg, nb_setval, recorda, recordz, retract,
                retractall, set_flag, set_prolog_flag, setarg, read, read_term, get_char,
                add_nb_set, trie_insert, trie_update
              ]).

quiet_library(Home) :-
    memberchk(Home,
              [ aggregate, apply, assoc, clpb, clpfd, dcg_basics, dcg_high_order, dicts, error,
                heaps, lists, occurs, option, ordsets, pairs, rbtrees, solution_sequences, sort,
                strings, terms, ugraphs, when, yall
              ]).

quiet_builtin(Name) :-
    memberchk(Name,
              [ (=..), (^), arg, atom_chars, atom_codes, atom_concat, atom_length, atom_number,
                atom_string, atomic_list_concat, bagof, char_code, char_type, code_type, compare,
                compound_name_arguments, compound_name_arity, copy_term, downcase_atom, findall,
                findnsols, forall, freeze, functor, get_dict, keysort, msort, name, number_chars,
                number_codes, number_string, put_dict, repeat, setof, sort, split_string,
                string_chars, string_codes, string_concat, string_length, string_lower,
                string_upper, sub_atom, sub_string, subsumes_term, term_to_atom, term_variables,
                text_concat, tnot, unify_with_occurs_check, upcase_atom
              ]).

% Any ball but an error is an effect, since a sped-up program could not tell it from a signal.
quiet_call(format(Sink, _, _)) :-
    compound(Sink).
quiet_call(throw(Ball)) :-
    subsumes_term(error(_, _), Ball).

%!  arithmetic_test(@Goal) is semidet.
%
%   Goal compares numbers. It raises an error unless it is ground, so it binds nothing, and no
%   later binding can change its outcome.

arithmetic_test(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [<, =<, >, >=, =:=, =\=]).

%!  simple_test(@Goal) is semidet.
%
%   Goal is a built-in with at most one answer, which it finds at once. All of these are in the
%   ISO standard, so a theory cannot redefine them.

simple_test(Goal) :-
    (   arithmetic_test(Goal)
    ->  true
    ;   callable(Goal),
        functor(Goal, Name, Arity),
        memberchk(Name/Arity,
                  [ (=)/2, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@=<)/2, (@>)/2, (@>=)/2, (is)/2,
                    atom/1, atomic/1, callable/1, compound/1, float/1, ground/1, integer/1,
                    nonvar/1, number/1, var/1
                  ])
    ).

%!  collected_result(@Goal, -Result) is semidet.
%
%   Goal is an all-solutions predicate that gathers its answers in Result.

collected_result(Goal, Result) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [_, _, Result]),
    memberchk(Name, [findall, bagof, setof, aggregate_all]).
