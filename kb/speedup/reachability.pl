% Reachability in a directed graph without cycles. A rule for paths of one length searches the same
% graph as the theory does, so rules do not help here.

path(From, To) :- edge(From, To).
path(From, To) :- edge(From, Next), path(Next, To).

edge(1, 2). edge(1, 3). edge(1, 4). edge(1, 14). edge(2, 6). edge(2, 26). edge(2, 27). edge(3, 5).
edge(4, 12). edge(5, 9). edge(5, 10). edge(6, 7). edge(6, 17). edge(7, 8). edge(7, 15). edge(8, 25).
edge(9, 25). edge(10, 11). edge(10, 13). edge(10, 15). edge(11, 16). edge(12, 21). edge(13, 19).
edge(14, 16). edge(14, 18). edge(14, 28). edge(14, 34). edge(14, 39). edge(15, 23). edge(15, 30).
edge(16, 36). edge(17, 20). edge(17, 24). edge(18, 22). edge(18, 29). edge(18, 31). edge(19, 37).
edge(20, 32). edge(20, 38). edge(20, 40). edge(22, 42). edge(22, 43). edge(24, 33). edge(26, 41).
edge(27, 35). edge(30, 44). edge(30, 50). edge(32, 46). edge(35, 42). edge(35, 44). edge(36, 45).
edge(38, 47). edge(40, 51). edge(40, 52). edge(41, 49). edge(41, 61). edge(42, 56). edge(44, 48).
edge(44, 58). edge(45, 54). edge(45, 59). edge(49, 60). edge(50, 57). edge(50, 63). edge(51, 53).
edge(51, 69). edge(54, 55). edge(54, 71). edge(55, 66). edge(59, 68). edge(60, 70). edge(61, 62).
edge(61, 64). edge(61, 75). edge(62, 67). edge(62, 72). edge(63, 65). edge(64, 73). edge(65, 74).
edge(65, 79). edge(66, 77). edge(67, 78). edge(69, 87). edge(70, 90). edge(72, 76). edge(73, 80).
edge(73, 84). edge(73, 88). edge(74, 79). edge(74, 82). edge(75, 85). edge(75, 92). edge(76, 78).
edge(79, 81). edge(79, 95). edge(80, 96). edge(81, 83). edge(82, 86). edge(84, 93). edge(84, 94).
edge(85, 91). edge(86, 89). edge(88, 90). edge(89, 98). edge(89, 108). edge(90, 106). edge(91, 99).
edge(91, 100). edge(91, 114). edge(92, 93). edge(92, 101). edge(92, 117). edge(93, 105).
edge(94, 97). edge(97, 102). edge(97, 103). edge(97, 104). edge(97, 109). edge(97, 111).
edge(98, 120). edge(99, 109). edge(99, 118). edge(100, 115). edge(101, 110). edge(105, 107).
edge(107, 113). edge(108, 112). edge(114, 116). edge(117, 119).
