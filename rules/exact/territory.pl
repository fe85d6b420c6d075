:- module(miai_territory,
          [ group/2,                    % ?Colour, ?Chains
            group/3,                    % ?Colour, ?Chains, ?Certainty
            eye/2,                      % ?Colour, ?Points
            eye/3,                      % ?Colour, ?Points, ?Certainty
            territory/2,                % ?Colour, ?Points
            territory/3                 % ?Colour, ?Points, ?Certainty
          ]).

/** <module> Groups, eyes and territory, each proved where it can be

Judgement says where each begins and ends, so a list of them is always an estimate.
What is proved of one is that its owner can keep it.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(judged/eyes), [likely_eye/2, likely_territory/2]).
:- use_module(miai_rules(judged/groups), [likely_group/2, linked/2]).
:- use_module(connection, [link_apart/3]).
:- use_module(goals).
:- use_module(proofs, [weighed/2]).
:- use_module(safety, [pass_secure/2, secure_points/2, is_cramped/2]).

%!  group(?Colour, ?Chains) is nondet.
%
%   Chains are all the chains that a series of links holds together. If they are
%   given, this is `proved` where group/3 says so.

group(Colour, Chains) :-
    proved_if_given(likely_group, keeps_group, Colour, Chains).

%!  group(?Colour, ?Chains, ?Certainty) is nondet.
%
%   As group/2. Certainty is `proved` if Colour keeps all the links at once: their
%   proofs share no empty point, or they join pass-alive chains round an eye.

group(Colour, Chains, Certainty) :-
    with_certainty(likely_group, keeps_group, Colour, Chains, Certainty).

keeps_group(Colour, [First|Others]) :-
    findall(Point, (pass_secure(Colour, Point), empty(Point)), Eyes),
    as_hint(spanning_links([First], Others, Eyes, Links)),
    foldl(holds_apart, Links, Eyes, _).

spanning_links(_, [], _, []).
spanning_links(Joined, Apart, Used, [X-Y|Links]) :-
    once(( select(Y, Apart, Rest),
           member(X, Joined),
           linked(X, Y),
           holds_apart(X-Y, Used, More)
         )),
    spanning_links([Y|Joined], Rest, More, Links).

holds_apart(X-Y, Used, Used) :-
    stone(X, Colour),
    liberty(X, Eye),
    liberty(Y, Eye),
    forall(member(Point, [X, Y, Eye]), pass_secure(Colour, Point)),
    !.
holds_apart(Link, Used, More) :-
    link_apart(Link, Used, More).

%!  eye(?Colour, ?Points) is nondet.
%
%   Points are an eye of Colour's: a sheltered region whose surrounding chains are
%   all connected without playing in it. If they are given, this is `proved` where
%   eye/3 says so.
%
%       ?- eye(black, Points).

eye(Colour, Points) :-
    proved_if_given(likely_eye, keeps_eye, Colour, Points).

%!  eye(?Colour, ?Points, ?Certainty) is nondet.
%
%   As eye/2. Certainty is `proved` if Colour's stones surround Points, nothing can
%   live there, and he can make those stones one chain without playing there. He needn't
%   if they are pass-alive.

eye(Colour, Points, Certainty) :-
    with_certainty(likely_eye, keeps_eye, Colour, Points, Certainty).

keeps_eye(Colour, Points) :-
    rim(Points, Rim),
    forall(member(Stone, Rim), stone(Stone, Colour)),
    point_set(Rim, Walls),
    is_cramped(Walls, Points),
    Rim = [First|_],
    (   forall(member(Stone, Rim), pass_secure(Colour, Stone))
    ->  true
    ;   Joined = forall(member(Stone, Rim), (stone(Stone, Colour), same_chain(First, Stone))),
        with_option(avoiding(Points), assured(Colour, Joined))
    ).

%!  territory(?Colour, ?Points) is nondet.
%
%   Points are a region that Colour holds and that is sheltered: it is closed off
%   by Colour's stones and the paths between them, or at least lies three steps
%   from any point that Colour doesn't hold. If they are given, this is `proved` where
%   territory/3 says so.
%
%       ?- territory(Colour, Points).

territory(Colour, Points) :-
    proved_if_given(likely_territory, keeps_territory, Colour, Points).

%!  territory(?Colour, ?Points, ?Certainty) is nondet.
%
%   As territory/2. Certainty is `proved` if Colour keeps the border, and nothing can
%   live inside: all of Points are secure/2, which also answers point by point.
%
%       ?- territory(Colour, Points, proved).

territory(Colour, Points, Certainty) :-
    with_certainty(likely_territory, keeps_territory, Colour, Points, Certainty).

keeps_territory(Colour, Points) :-
    (   forall(member(Point, Points), pass_secure(Colour, Point))
    ->  true
    ;   secure_points(Colour, Secure),
        ord_subset(Points, Secure)
    ).

%   A glance has no time for proofs.

proved_if_given(Likely, Keeps, Colour, Points) :-
    (   ground(Colour-Points),
        reading_options(options(full, _, _))
    ->  with_certainty(Likely, Keeps, Colour, Points, _)
    ;   call(Likely, Colour, Points)
    ).

with_certainty(Likely, Keeps, Colour, Points, Certainty) :-
    maybe_certainty(Certainty),
    (   ground(Colour-Points),
        as_hint(call(Likely, Colour, Points))
    ->  goban:position_key(_)           % which puts in the lens all that judgement looked at
    ;   call(Likely, Colour, Points)
    ),
    sort(Points, Set),
    (   shows(Keeps, Colour, Set)
    ->  Certainty = proved
    ;   estimated,
        Certainty = estimated
    ).

%   What is remembered of the secure points is proved, and too dear to work out again.

shows(keeps_territory, Colour, Points) :-
    !,
    keeps_territory(Colour, Points).
shows(Keeps, Colour, Points) :-
    weighed(with_option(defaults, call(Keeps, Colour, Points)), [proved, _, _]).
