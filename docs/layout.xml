<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="pages" visible="yes" title=""/>
    <tab type="usergroup" title="The reference">
      <!-- Each group by itself, as versions of Doxygen have different names for their list. -->
      <tab type="user" url="@ref tags" title="Annotations"/>
      <tab type="user" url="@ref trait" title="The trait"/>
      <tab type="user" url="@ref functions" title="Functions for both sides"/>
      <tab type="user" url="@ref array" title="The array"/>
      <tab type="user" url="@ref views" title="Views, transform and errors"/>
      <tab type="user" url="@ref version" title="Version"/>
      <tab type="namespacemembers" visible="yes" title="Index of names"/>
      <tab type="classlist" visible="yes" title="Classes"/>
      <tab type="concepts" visible="yes" title="Concepts"/>
      <tab type="filelist" visible="yes" title="Headers"/>
      <tab type="globals" visible="yes" title="Macros"/>
      <tab type="examples" visible="yes" title="Examples"/>
    </tab>
  </navindex>
</doxygenlayout>
