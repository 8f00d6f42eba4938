Creator "x"
graph [ directed 1 node [ id 0 label "&uuml;&#235;" bipartite 0 graphics [ x 1.5 ] ] node [ id 1 name "b" community 2 ]
edge [ source 0 target 1 value 2 directed 0 year 1999 ] ]


