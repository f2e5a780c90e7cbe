<!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "absent.dtd"><article><ref-list>
  <ref><label>1</label><mixed-citation publication-type="journal"><name><surname>Ota</surname><given-names>M</given-names></name><name><surname>L&eacute;e</surname>
    <given-names>K</given-names></name>. <article-title>Tides of <italic>Mars</italic></article-title>. <source>Brine</source>
    <volume>4</volume>:<fpage>1</fpage>&#x2013;<lpage>9</lpage>. <object-id>123</object-id></mixed-citation></ref>
  <ref><mixed-citation>OTA, Mari (Org.). Mills. Lisboa: Rio. 1999. Unpublished copy.</mixed-citation>
    <element-citation publication-type="book"><person-group person-group-type="editor"><name><surname>Ota</surname><given-names>Mari</given-names></name></person-group>
    <source>Mills</source><publisher-loc>Lisboa</publisher-loc><publisher-name>Rio</publisher-name><year>1999</year></element-citation></ref>
  <ref><label>3</label><mixed-citation>Not tagged at all.</mixed-citation></ref></ref-list></article>
