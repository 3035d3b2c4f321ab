:- module(pylearn_engine_wire,
          [ term_json/2,                % +Term, -Json
            json_text/2                 % +Json, -Text
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).

/** <module> Terms on their way to Python

A term becomes a term that write_term/2 prints as JSON, which Python parses at C speed.

| Term            | JSON                         |
|-----------------|------------------------------|
| atom            | string                       |
| number, list    | number, array                |
| compound        | `{Name: [Argument, ...]}`    |
| any other       | `{Tag: Text}`                |

Parsers limit nesting, so what lies deeper than 64 levels goes flat, as `{"flat": {"": Items}}`.
Items are in postfix order: `{Name: N}` builds a compound from the last N, and `{"list": -N}` a
list.
*/

%!  term_json(+Term, -Json) is det.
%
%   Variables are named `_1`, `_2`, ... and lose their attributes.
%
%   @error pylearn(cyclic_answer) if Term is cyclic.

term_json(Term, Json) :-
    (   \+ acyclic_term(Term)
    ->  throw(error(pylearn(cyclic_answer), _))
    ;   ground(Term)
    ->  json(Term, 64, Json)
    ;   copy_term_nat(Term, Copy),
        term_variables(Copy, Variables),
        name_variables(Variables, 1),
        json(Copy, 64, Json)
    ).

name_variables([], _).
name_variables([Variable|Variables], N) :-
    string_concat("_", N, Name),
    put_attr(Variable, pylearn_engine_wire, Name),
    Next is N + 1,
    name_variables(Variables, Next).

json(Term, Depth, Json) :-
    (   atom(Term)
    ->  atom_string(Term, Json)
    ;   integer(Term),
        abs(Term) < 1 << 62
    ->  Json = Term
    ;   \+ structure(Term)
    ->  simple_json(Term, Json)
    ;   Depth =:= 0
    ->  postfix(Term, Items, []),
        Json = {"flat":{"":Items}}
    ;   Below is Depth - 1,
        (   is_list(Term)
        ->  json_list(Term, Below, Json)
        ;   compound_name_arguments(Term, Name, Arguments),
            atom_string(Name, Key),
            Json = {Key:Values},
            json_list(Arguments, Below, Values)
        )
    ).

structure(Term) :-
    compound(Term),
    \+ is_dict(Term).

json_list([], _, []).
json_list([Term|Terms], Depth, [Json|Values]) :-
    json(Term, Depth, Json),
    json_list(Terms, Depth, Values).

simple_json(Term, Json) :-
    (   get_attr(Term, pylearn_engine_wire, Name)
    ->  Json = {"var":Name}
    ;   Term == []
    ->  Json = []
    ;   string(Term)
    ->  Json = {"string":Term}
    ;   float(Term)
    ->  float_json(Term, Json)
    ;   rational(Term, Numerator, Denominator)
    ->  format(string(Hex), "~16r/~16r", [Numerator, Denominator]),
        Json = {"rational":Hex}
    ;   format(string(Text), "~q", [Term]),
        Json = {"opaque":Text}
    ).

float_json(Float, Json) :-
    float_class(Float, Class),
    (   Class == nan
    ->  Json = {"float":"nan"}
    ;   Class \== infinite
    ->  Json = Float
    ;   Float > 0
    ->  Json = {"float":"inf"}
    ;   Json = {"float":"-inf"}
    ).

postfix(Term) -->
    (   { \+ structure(Term) }
    ->  { json(Term, 0, Json) },
        [Json]
    ;   { is_list(Term) }
    ->  { length(Term, Length),
          Count is -Length
        },
        postfix_list(Term),
        [{"list":Count}]
    ;   { compound_name_arguments(Term, Name, Arguments),
          atom_string(Name, Key),
          length(Arguments, Arity)
        },
        postfix_list(Arguments),
        [{Key:Arity}]
    ).

postfix_list([]) --> [].
postfix_list([Term|Terms]) --> postfix(Term), postfix_list(Terms).

%!  json_text(+Json, -Text:string) is det.
%
%   Text is JSON, except that its strings use Prolog's escapes.

json_text(Json, Text) :-
    format(string(Text), "~W", [Json, [quoted(true), module(pylearn_engine_wire)]]).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(cyclic_answer)) -->
    [ 'the answer is a cyclic term, which Python cannot hold. ',
      'Begin its variable\'s name with _ to leave it out.'
    ].
