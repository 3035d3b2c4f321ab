:- module(pylearn_engine_fingerprint,
          [ facts_hash/2                % +Modules, -Hash
          ]).
:- autoload(library(lists), [member/2]).

/** <module> Telling whether a knowledge base holds the same facts as before

Its files do not settle that: a directive may read facts from a data file.
*/

%!  facts_hash(+Modules, -Hash) is det.
%
%   Hash stands for the facts that Modules define, whatever those modules are called.

facts_hash(Modules, Hash) :-
    findall(One, ( member(Module, Modules), predicate_hash(Module, One) ), Hashes),
    msort(Hashes, Sorted),
    variant_sha1(Sorted, Hash).

predicate_hash(Module, Hash) :-
    current_predicate(Name, Module:Head),
    \+ sub_atom(Name, 0, _, _, $),
    predicate_property(Module:Head, implementation_module(Module)),
    \+ predicate_property(Module:Head, foreign),
    findall(Head, clause(Module:Head, true), Facts),
    Facts \== [],
    variant_sha1(Facts, Hash).
